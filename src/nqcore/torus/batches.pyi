# Only Cython calls this module: see batches.pxd.

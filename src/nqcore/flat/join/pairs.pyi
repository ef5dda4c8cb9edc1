# Only Cython calls this module: see pairs.pxd.

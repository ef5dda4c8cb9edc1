# Only Cython calls this module: see clashes.pxd.

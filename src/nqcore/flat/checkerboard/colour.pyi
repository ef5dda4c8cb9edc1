# Only Cython calls this module: see colour.pxd.

# Only Cython calls this module: see strips.pxd.

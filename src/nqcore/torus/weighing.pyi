# Only Cython calls this module: see weighing.pxd.

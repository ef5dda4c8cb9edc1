# Only Cython calls this module: see table.pxd.

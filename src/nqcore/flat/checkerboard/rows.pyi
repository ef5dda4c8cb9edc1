# Only Cython calls this module: see rows.pxd.

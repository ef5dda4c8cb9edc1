# Only Cython calls this module: see cover.pxd.

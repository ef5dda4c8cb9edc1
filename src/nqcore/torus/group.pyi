# Only Cython calls this module: see group.pxd.

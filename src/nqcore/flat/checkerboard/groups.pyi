# Only Cython calls this module: see groups.pxd.

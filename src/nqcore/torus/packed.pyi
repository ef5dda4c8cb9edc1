# Only Cython calls this module: see packed.pxd.

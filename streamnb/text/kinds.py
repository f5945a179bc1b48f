"""Makes the enumerations in kinds.pxd visible to Python."""

import cython

if not cython.compiled:
    raise ImportError("streamnb's kernels are not compiled: install it with `pip install .`")

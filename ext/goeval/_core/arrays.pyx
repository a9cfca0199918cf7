"""Access to NumPy arrays through the buffer protocol, so that the core builds without NumPy."""

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer

from goeval.errors import GoevalError


cdef class HeldArray:
    def __cinit__(self, array, size):
        PyObject_GetBuffer(array, &self.view, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
        if self.view.len != size:
            raise GoevalError(f"the array has {self.view.len} bytes where {size} are needed")

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

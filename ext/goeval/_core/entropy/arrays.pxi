# Access to NumPy arrays through the buffer protocol, so that the core builds without NumPy.


cdef class HeldArray:
    # A caller's contiguous, writable array, kept in place for work without the GIL.
    cdef Py_buffer view

    def __cinit__(self, array, size):
        PyObject_GetBuffer(array, &self.view, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
        if self.view.len != size:
            raise GoevalError(f"the array has {self.view.len} bytes where {size} are needed")

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

cdef class HeldArray:
    # A caller's contiguous, writable array, kept in place for work without the GIL.
    cdef Py_buffer view

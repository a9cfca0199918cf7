"""The local server behind `goeval serve`.

`running` starts and ends it, `guard` admits a request, and `routes` answers it. `book` is the
file, `study` its open record with all that was tried on it, and `views` shows a position of that.
`asking` and `reviewing` do the reading.
"""

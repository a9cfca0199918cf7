"""The local server behind `goeval serve`.

`running` starts and ends it, `guard` admits a request, and `routes` answers it. `study` is the
record with all that was tried on it, and `views` shows a position of it. `asking`, `replying` and
`reviewing` do the reading.
"""

__all__: list[str] = []

"""SGF in and out. Import its public names from `goeval`.

A file passes through `encodings` (to UTF-8), `syntax` (to well-formed games, which sgfmill
parses), `header` and `line` (to Go), in that order; `loading` is the one place that joins them.
"""

__all__: list[str] = []

"""SGF in and out. Import its public names from `goeval`.

A file passes through `finding` (out of folders and archives), `encodings` (to UTF-8), `syntax` or
`formats` (to well-formed SGF, which sgfmill parses), and `header` and `line` (to Go), in that
order; `loading` is the one place that joins them.
"""

__all__: list[str] = []

"""SGF in and out. Import its public names from `goeval`.

A file passes through `finding` (out of folders and archives), `encodings` (to UTF-8), `syntax` or
`formats` (to well-formed SGF, which sgfmill parses), and `header`, `line` and `terms` (to Go), in
that order; `loading` is the one place that joins them.
"""

import warnings

# One of its docstrings has a stray backslash, which Python 3.12 and later report on compiling it.
with warnings.catch_warnings(action="ignore"):
    import sgfmill.sgf_grammar  # noqa: F401

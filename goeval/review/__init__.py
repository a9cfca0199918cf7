"""Reviews a whole game. Nothing here is public: use `goeval review`.

`survey` follows every group with quick readings. `suspects` picks the moves after which a fate
changed, and `waste` those that changed none. `rereading` confirms or drops each, and `explaining`
words it. `game` joins these; `notes` and `page` write the result as SGF and HTML.
"""

__all__: list[str] = []

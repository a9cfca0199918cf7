"""Reviews a whole game. The estimator says where points were lost, and the reader says why.

`positions` has every position's estimate, corrected by what the reader proves. `mistakes` ranks
the moves by their cost, `reading` reads the fight behind each, and `explaining` words it. `waste`
finds needless moves, and `tracks` follows the main groups. `game` joins these as `review_game`.
`text`, `notes` and `page` write the result, and `index` that of many games. `one_move` asks
the same of a single move, for `goeval gtp --overrule`.
"""

__all__: list[str] = []

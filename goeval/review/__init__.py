"""Reviews a game. The engine says what each move cost, and the board says why.

`following` evaluates every position and has the judge's statuses. `comparing` sets a move beside
the best other one, and `choosing` says which moves get how deep a search. `stakes`, `themes` and
`lines` find a mistake's facts, which `explaining` hands to `words`. `story` and `tracks` follow the
game and its groups. `game` joins these as `review_game`, and `one_move` as `review_move`. `text`,
`notes` and `page` write the result, and `index` that of many games.
"""

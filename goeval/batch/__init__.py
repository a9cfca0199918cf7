"""`goeval batch`: a row for each string of many games.

`job` packs the games into chunks, `workers` hands those to `rows`, which writes them in one of the
`formats`, and `job` appends the results in order to a `journal`.
"""

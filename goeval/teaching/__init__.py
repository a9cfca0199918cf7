"""For teachers and students: answer trees, checking a set, what if, and problems from games.

Import its public names from `goeval`.
"""

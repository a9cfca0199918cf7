"""Problems with no hints: what is at stake, and which of the moves that work is the answer.

`targets` lists the questions that the stones might pose, and `odds` says how likely each is from
its shape and the estimator's ownership. A `Study` reads the likely ones with either side moving
first, since a book asks only where the move matters, while the estimator searches for the move that
gains the most points. `solver` gives the move that is likeliest over all the questions.
"""

__all__: list[str] = []

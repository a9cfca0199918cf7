"""Problems with no hints. The engine leads, and the reader proves.

`engine` searches for the move that wins the most where the colours meet. The strings that change
hands with it are the `stakes`. In a `study`, the reader tries the engine's moves on those, and its
verdicts go back into the search. `answer` gives the move that is then likeliest, with its line.
"""

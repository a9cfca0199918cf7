"""Problems with no hints: what is at stake, and which of the moves that work is the answer."""

__all__: list[str] = []

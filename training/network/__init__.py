"""The recipe for the built-in network's weights."""

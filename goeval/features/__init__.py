"""Numbers for each string and point: entropy, its maps, and the planes for learning."""

LAYOUT: tuple[int, int]

"""Reading fights: where they are fought, and the questions put to the core."""

__all__: list[str] = []

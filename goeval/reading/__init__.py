"""Reading fights: where they are fought, and the questions put to the core."""

"""Boards drawn from plain rows and marks. Nothing here knows the rules."""

"""Opponents, the coach and tournaments. Nothing here sees more than a view."""

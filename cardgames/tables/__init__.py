"""The tables at which whole games are played."""

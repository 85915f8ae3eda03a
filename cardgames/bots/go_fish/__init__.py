"""What a bot remembers, chooses and advises in Go Fish."""

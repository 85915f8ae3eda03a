"""What a bot remembers, chooses and advises in Hearts."""

"""The rules of both games. They exist here and nowhere else."""

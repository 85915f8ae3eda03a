"""What is on screen, as data: nodes, taps, activities, still figures and each game's board."""

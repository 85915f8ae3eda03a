"""Things to play, without a screen: an action goes in, and scenes come out."""

"""What a link unfolds into in a chat program: a title, a line and a picture. A private match has none."""

"""The shapes of what passes between the page and Python."""

"""From a scene to its frames, whole or on a stage, and from those to what the page reads."""

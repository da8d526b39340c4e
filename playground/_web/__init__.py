"""The only code that imports Dash or Flask."""

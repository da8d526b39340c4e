"""The plain way: a dcc.Graph, and a callback that refits Fisher and returns a whole figure."""

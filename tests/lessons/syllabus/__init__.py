"""One module for each chapter: where it introduces its `TERMS`, `SYMBOLS` and `MARKS`.

Each is a dict from a thing to the id of a step. A term is a regex for words, in any case. A symbol
is a regex for LaTeX. A mark is "layer", or "lab:layer".
"""

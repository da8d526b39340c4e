TERMS = {
    "arrow": "arrow",
    "origin": "arrow",
    r"normal\b": "arrow",
    "contour": "steep",
    "dot product": "dot",
    "reach": "dot",
}
SYMBOLS = {r"\\\|": "steep", r"\}_p": "distance", r"\^\{?T": "dot"}
MARKS = {
    "level_step": "level",
    "w": "arrow",
    "legs": "arrow",
    "levels": "steep",
    "distance": "distance",
    "reach": "dot",
}

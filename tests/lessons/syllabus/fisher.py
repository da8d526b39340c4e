TERMS = {
    "shadow": "shadows",
    "project": "shadows",
    "histogram": "shadows",
    r"mean\b": "shadows",
    "standard deviation": "shadows",
    "scatter": "j",
    "matri(x|ces)": "table",
    "within-class": "table",
    "inverse": "inverse",
    "threshold": "recap",
}
SYMBOLS = {r"\\mathbf\{m\}": "guess", "J": "j", r"\\mathbf\{S\}": "table", r"\^\{-1\}": "inverse"}
MARKS = {
    "axis": "shadows",
    "shadows": "shadows",
    "means": "guess",
    "shadow_means": "j",
    "squares": "j",
    "gap_square": "j",
    "offsets": "table",
    "gain": "bargain",
    "price": "bargain",
}

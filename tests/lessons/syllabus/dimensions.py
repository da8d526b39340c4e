TERMS = {
    "column": "post",
    "dimension": "pixels",
    "template": "templates",
    "confusion table": "confusion",
    "PCA": "widest",
    "standardis": "widest",
}
SYMBOLS = {"w_D": "pixels"}
MARKS = {"drawing": "draw", "new_points": "confusion"}

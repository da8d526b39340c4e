TERMS = {
    r"class(es)?\b": "meet",
    "classif": "guess",
    "misclassif": "length",
    "error": "length",
    "boundar": "rule",
    "region": "rule",
    "scor(e|ing)": "sum",
    "weights": "sum",
    "bias": "sum",
    "discriminant": "sum",
    "vector": "score",
}
SYMBOLS = {"w_0": "sum", "w_1": "sum", "x_1": "sum", r"\\mathbf\{[wx]\}": "score"}
MARKS = {
    "points": "meet",
    "geometry:probe": "guess",
    "boundary": "length",
    "mistakes": "length",
    "regions": "penguins",
    "region_names": "score",
}

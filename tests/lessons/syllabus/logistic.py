TERMS = {
    "logistic": "guess",
    "likelihood": "likelihood",
    r"loss(es)?\b": "cost",
    "gradient": "gradient",
    "descent": "downhill",
    "curvature": "curvature",
    "newton": "curvature",
    "irls": "newton",
    "penalt": "diverge",
}
SYMBOLS = {"p_n": "likelihood", r"\\nabla": "gradient", r"\\mathbf\{H\}": "newton"}
MARKS = {
    "chances": "likelihood",
    "costs": "cost",
    "worst": "cost",
    "logistic:pushes": "gradient",
    "rival": "newton",
    "logistic:threshold": "threshold",
}

TERMS = {
    "perceptron": "blind",
    "update": "helps",
    "target": "rule",
    r"rate\b": "rule",
    "separable": "separable",
    "hull": "ends",
    "cycle": "cycle",
    "xor": "xor",
}
SYMBOLS = {
    r"t\\cdot": "rule",
    r"\\tilde": "rule",
    r"\\eta": "rule",
    "_n": "rule",
    r"\\gamma": "separable",
    r"\^\*": "separable",
}
MARKS = {
    "addition": "guess",
    "update": "rule",
    "separator": "separable",
    "steps": "separable",
    "trail": "progress",
    "wall": "progress",
    "circle": "leash",
    "squeeze": "squeeze",
    "evidence": "ends",
}

TERMS = {"least squares": "squares", "hinge": "losses", "parameter": "judge"}
SYMBOLS = {}
MARKS = {"cluster": "far"}

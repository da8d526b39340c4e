TERMS = {
    "densit": "bells",
    "gaussian": "bells",
    "covariance": "bells",
    "prior": "rule",
    "probe": "rule",
    "slice": "rule",
    "bayes": "rule",
    "posterior": "rule",
    "logarithm": "logs",
    "log-odds": "logs",
    r"lda\b": "cancel",
    r"qda\b": "cancel",
    "sigmoid": "sigmoid",
}
SYMBOLS = {
    r"\\mu": "bells",
    r"\\Sigma": "bells",
    r"\\mid": "rule",
    r"\\ln": "logs",
    r"\\sigma": "sigmoid",
}
MARKS = {"ellipses": "bells", "gaussian:probe": "rule", "shading": "conic"}

TERMS = {
    "margin": "band",
    "support vector": "holders",
    "svm": "holders",
    "soft margin": "soft",
    "slack": "soft",
    "kernel": "kernel",
}
SYMBOLS = {r"\\alpha": "pushes"}
MARKS = {
    "solutions": "guess",
    "band": "band",
    "margin:margin": "band",
    "touching": "holders",
    "support": "pushes",
    "margin:pushes": "pushes",
    "slacks": "soft",
}

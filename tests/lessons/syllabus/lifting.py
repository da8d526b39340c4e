TERMS = {
    "feature": "lift",
    r"degree \d": "overfit",
    "held.out": "overfit",
    "training (point|error)": "overfit",
    "overfit": "overfit",
}
SYMBOLS = {r"\\phi": "lift"}
MARKS = {"held_out": "overfit"}

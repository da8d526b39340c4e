TERMS = {
    "committee": "three",
    "one-vs-rest": "guess",
    "ambiguous": "guess",
    "chord": "gaps",
    "one-vs-one": "pairs",
    "linear machine": "machine",
    "border": "borders",
    "convex": "chord",
}
SYMBOLS = {r"w_\{k0\}": "machine"}
MARKS = {"ambiguous": "guess", "chord": "gaps", "multiclass:probe": "tie"}

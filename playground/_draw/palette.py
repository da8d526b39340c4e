"""Every colour and marker shape. Figures are built in the light theme; the page swaps in DARK."""

INK = "rgb(15,23,42)"
MUTED = "rgb(88,103,126)"
GRID = "rgb(226,232,240)"
AXIS = "rgb(176,188,204)"
PAPER = "rgb(255,255,255)"
ACCENT = "rgb(124,58,237)"

# Okabe–Ito first; purple is left to the accent.
CLASS_COLOURS = (
    "rgb(0,114,178)",
    "rgb(230,159,0)",
    "rgb(0,158,115)",
    "rgb(204,121,167)",
    "rgb(213,94,0)",
    "rgb(86,180,233)",
    "rgb(176,166,20)",
    "rgb(136,34,85)",
    "rgb(120,84,50)",
    "rgb(110,190,60)",
    "rgb(51,34,136)",
    "rgb(240,90,110)",
)
CLASS_SYMBOLS = (
    "circle",
    "triangle-up",
    "square",
    "diamond",
    "triangle-down",
    "cross",
    "x",
    "triangle-left",
    "triangle-right",
    "hourglass",
    "bowtie",
    "diamond-tall",
)
# The same hues, dark enough to read as text on the light theme.
CLASS_INKS = (
    "rgb(0,98,154)",
    "rgb(143,92,0)",
    "rgb(0,115,84)",
    "rgb(160,64,118)",
    "rgb(172,72,0)",
    "rgb(18,112,165)",
    "rgb(115,108,0)",
    "rgb(135,34,85)",
    "rgb(119,84,50)",
    "rgb(58,118,20)",
    "rgb(50,34,136)",
    "rgb(190,36,60)",
)
_LIT_CLASSES = (
    "rgb(72,160,235)",
    "rgb(240,176,40)",
    "rgb(40,196,150)",
    "rgb(224,146,190)",
    "rgb(245,128,50)",
    "rgb(150,214,250)",
    "rgb(226,216,70)",
    "rgb(226,104,160)",
    "rgb(200,160,120)",
    "rgb(140,214,90)",
    "rgb(150,140,240)",
    "rgb(250,130,145)",
)
DARK = {
    INK: "rgb(236,241,248)",
    MUTED: "rgb(160,174,194)",
    GRID: "rgb(42,53,72)",
    AXIS: "rgb(80,95,120)",
    PAPER: "rgb(21,29,44)",
    ACCENT: "rgb(183,148,255)",
    **dict(zip(CLASS_COLOURS, _LIT_CLASSES, strict=True)),
    **dict(zip(CLASS_INKS, _LIT_CLASSES, strict=True)),
}
# The names that a formula may give to \textcolor.
NAMED_INKS = {"accent": ACCENT, "muted": MUTED, **{f"c{k}": c for k, c in enumerate(CLASS_INKS)}}
FONT = "Playground Text, system-ui, sans-serif"


def faint(colour: str, alpha: float) -> str:
    return f"rgba({colour[4:-1]},{alpha:.3g})"

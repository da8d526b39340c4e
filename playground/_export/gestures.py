"""An export cannot be edited, so its words ask for no gesture and for no control but the player."""

import re

from playground._draw.prose import sentences

# A verb counts only before its object, so a class that is called "drag" is safe.
_OBJECT = r"\[?(?:(?:the|an?|its?|them|this|each|every|any|some|one|to|or|points|[xPQ])\b|\$)"
_OPENING = r"(?:(?:Now|Then|Or) )?"
_ON_THE_PLANE = rf"(?:drag|click|tap|move) {_OBJECT}"
_ON_A_CONTROL = (
    rf"(?i:tilt|turn|raise|lower|narrow|place|change|erase) (?:on\b|{_OBJECT})"
    r"|(?i:press|choose|raise|set|load) (?!Play)[A-Z×]"
    r"|(?i:switch |choose a preset|choose or add |try (?:the other|all) )"
)
_REQUEST = re.compile(
    rf"^{_OPENING}(?:(?i:{_ON_THE_PLANE})|{_ON_A_CONTROL})|\b(?:and|or|then|so) {_ON_THE_PLANE}"
)
_EMPHASIS = re.compile(r"[*\[]|\]\(\w+\)")
_REMEDY = re.compile(rf": {_ON_THE_PLANE}[^.]*")
_PLAYER = re.compile(r"\bslider under the plane\b")
# Such as "Move any other point, and nothing changes", which states a fact.
_WHAT_IF = re.compile(
    r"(?P<cause>(?:Drag|Move|Raise|Lower|Choose) [^:]*?)(?::|, and) "
    r"(?P<effect>(?:the|it|nothing|only) .*)",
    re.DOTALL,
)
_IN_THE_HEAD = {
    rf"\b(?:Drag|Move) (?={_OBJECT})": "Imagine shifting ",
    r"\bAdd (?:or move )?points\b": "Imagine new points",
    rf"\b(?:Click|Tap|Type) (?={_OBJECT})": "Find ",
}


def without_requests(words: str) -> str:
    """The words, less each sentence that asks the reader to work the page."""
    paragraphs = map(_paragraph_without_requests, words.split("\n\n"))
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


def _paragraph_without_requests(words: str) -> str:
    kept = []
    follows_request = False
    for sentence in sentences(words):
        plain = _EMPHASIS.sub("", sentence)
        what_if = _WHAT_IF.fullmatch(sentence.replace("**", ""))
        goes_on = follows_request and plain.startswith("Then ")
        follows_request = False
        if what_if:
            verb, _, rest = what_if["cause"].partition(" ")
            action = verb.lower().replace("drag", "move")
            kept.append(f"If you {action} {rest}, {what_if['effect']}")
        elif goes_on or (_REQUEST.search(plain) and not _PLAYER.search(plain)):
            follows_request = True
        else:
            kept.append(_REMEDY.sub("", sentence))
    return "".join(kept).rstrip()


def as_thought(task: str) -> str:
    """A task is its request, so it stays, as one to do in the head."""
    for gesture, thought in _IN_THE_HEAD.items():
        task = re.sub(gesture, thought, task)
    return task

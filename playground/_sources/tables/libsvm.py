"""LIBSVM's lines: a label, and then index:value for each feature that is not 0."""

import re

from playground._limits import SceneError

from .names import quoted
from .numbers import StoredNumber
from .rows import Row, Sheet, check_size

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_PAIR = re.compile(rf"(\d{{1,9}}):({_NUMBER})", re.ASCII)
_SAMPLE_CHARACTERS = 2000
_ZERO = StoredNumber("0")


def _tokens(line: str) -> list[str]:
    return [token for token in line.partition("#")[0].split() if not token.startswith("qid:")]


def is_libsvm(text: str) -> bool:
    """Judged by the first line that has more than a label."""
    for line in text[:_SAMPLE_CHARACTERS].splitlines():
        tokens = _tokens(line)
        if len(tokens) > 1:
            label, *pairs = tokens
            if len(pairs) > 1:
                pairs.pop()  # the sample may have cut it short
            return bool(re.fullmatch(_NUMBER, label)) and all(map(_PAIR.fullmatch, pairs))
    return False


def read_libsvm(text: str) -> Sheet:
    points: list[tuple[int, str, dict[int, str]]] = []
    used: set[int] = set()
    for line, content in enumerate(text.splitlines(), 1):
        tokens = _tokens(content)
        if not tokens:
            continue
        check_size(len(points) + 1, len(tokens))
        given = dict(_pair(token, line) for token in tokens[1:])
        points.append((line, tokens[0], given))
        used.update(given)
        check_size(len(points), len(used) + 1)
    features = sorted(used)
    rows = []
    for line, label, given in points:
        numbers = [given.get(i, _ZERO) for i in features]
        rows.append(Row(line, [*numbers, label], span=len(features) + 1))
    header = [*(f"Feature {i}" for i in features), "Label"]
    return Sheet(rows, None, header=header, last_is_label=True)


def _pair(token: str, line: int) -> tuple[int, str]:
    match = _PAIR.fullmatch(token)
    if not match:
        raise SceneError(f"Line {line} has {quoted(token)}, where LIBSVM's format has index:value.")
    return int(match[1]), StoredNumber(match[2])

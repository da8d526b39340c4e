"""At every size, nothing runs off the screen, is cut off or lies over another part."""

from pathlib import Path

import pytest

from playground._labs import LABS

MEASURE = (Path(__file__).parents[1] / "sizes.js").read_text("utf-8")
# Width, height and whether by touch. 640×360 and 683×384 are laptops at 200% zoom.
LAPTOPS = [(1280, 720, False), (1536, 730, False), (1366, 768, True), (1366, 650, False)]
FEW = [(320, 600, True), (640, 360, False), (820, 1180, True), (1210, 600, False), LAPTOPS[0]]
# Either side of each width at which the arrangement changes, and a spread between.
WIDTHS = [320, 390, 499, 601, 768, 899, 900, 1024, 1099, 1100, 1149, 1150, 1352, 1700, 2560]
SWEEP = [
    *((width, 600, i % 2 == 0) for i, width in enumerate(WIDTHS)),
    *((width, 1024, i % 2 == 1) for i, width in enumerate(WIDTHS)),
    (683, 384, False),
    (844, 390, True),
    (2560, 1440, False),
]
TWO_MORE_LABS = """const labs = document.querySelector("#top nav");
for (const title of ["Dimensions", "Your learner"].slice(labs.children.length - 10))
  labs.appendChild(labs.firstChild.cloneNode()).textContent = title;"""


def measured(page, sizes):
    """The style sheets alone give the figures their boxes, so they are not drawn at each size."""
    page.js("window.redraw = LD.viewer.redraw; LD.viewer.redraw = () => {}")
    found = {}
    for width, height, touch in sizes:
        page.resize(width, height, touch=touch)
        found[width, height, touch] = page.js(MEASURE, width)
    page.resize(1366, 768)
    page.js("LD.viewer.redraw = window.redraw")
    return found


def faults(page, sizes):
    return {size: each["faults"] for size, each in measured(page, sizes).items() if each["faults"]}


@pytest.mark.main_job
def test_a_lab_holds_at_a_few_sizes_with_twelve_labs_in_one_row_on_a_laptop(page):
    page.open("lab=compare").js(TWO_MORE_LABS)
    assert faults(page, FEW) == {}
    page.resize(1280, 720)
    tops = page.js("return [...document.querySelectorAll('#top nav .btn')].map(b => b.offsetTop)")
    assert len(tops) >= 12 and len(set(tops)) == 1


def test_every_lab_fits_a_laptop_without_scrolling(page):
    page.open()
    found = {}
    for lab in LABS:
        page.press("lab", lab)
        for size, each in measured(page.settle(), LAPTOPS).items():
            if each["faults"] or each["below"]:
                found[lab, size] = each
    assert found == {}


@pytest.mark.parametrize(
    "query",
    [
        "lab=gaussian&mode=true",
        "lab=basis",
        "lab=compare&present",
        "lesson=exercises&step=update",
        "lesson=dhs&step=augmented&present",
    ],
)
def test_labs_present_and_the_stage_hold_at_every_size(page, query):
    page.open(query).js(TWO_MORE_LABS)
    page.js("LD.byId('more-box').open = LD.byId('sample-box').open = true")
    page.js("LD.commands['more-tools']()")
    assert faults(page, SWEEP) == {}


@pytest.mark.parametrize("query", ["lab=geometry", "lab=basis", "lesson=dhs&step=2"])
def test_a_notice_is_in_view_and_covers_nothing(page, query):
    page.open(query).js(
        "return import('#edit/base/messages.js').then((m) => m.messages.notice(arguments[0]))",
        "These words are about the headline, or the name of an axis, so they must not hide either.",
    )
    assert faults(page, [*LAPTOPS, (390, 844, True), (820, 1180, True)]) == {}


@pytest.mark.parametrize("lab", ["lifting", "basis"])
def test_a_phones_first_screen_has_the_words_of_a_lab_with_two_spaces(page, lab):
    page.open(f"lab={lab}").resize(390, 844, touch=True)
    bottoms = page.js(
        "return arguments[0].map(id => LD.byId(id).getBoundingClientRect().bottom)",
        ["plane", "words-card", "try"],
    )
    page.resize(1366, 768)
    assert all(0 < bottom <= 844 for bottom in bottoms)

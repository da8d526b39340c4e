"""Walking a lesson with a clicker, and measuring each screen as the back row meets it."""

from selenium.webdriver import Keys

LAYERS = """const { data } = LD.viewer.figures.plane.figure;
return [...new Set(data.flatMap((mark) => mark.legendgroup ?? []))].sort()"""
MEASURE = """
const seen = (node) => node.checkVisibility() && node.getBoundingClientRect().width > 1;
const page = document.querySelector("#page");
const [mayScroll] = arguments;
const words = [];
let smallest = Infinity;
for (const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
  const parent = walker.currentNode.parentElement;
  // A data set's credit is small print, and a table is a figure.
  const apart = "math, table, .figure, #key, #notes, .visually-hidden, #announcer";
  if (parent.closest(apart) || !seen(parent)) continue;
  const found = walker.currentNode.data.match(/\\p{L}[\\p{L}’'-]*/gu) ?? [];
  words.push(...found);
  if (found.length) smallest = Math.min(smallest, parseFloat(getComputedStyle(parent).fontSize));
}
const spills = (node) =>
  node.scrollWidth > node.clientWidth + 2 ||
  // A formula's font reserves more height than it inks.
  (!(mayScroll && node === document.documentElement) &&
    node.scrollHeight > node.clientHeight + (node.matches(".block") ? 24 : 2));
const boxes = page.querySelectorAll("#lesson .words, #lesson .steps, #panel, #player, .block");
const all = (selector) => [...page.querySelectorAll(selector)].filter(seen);
return {
  pictures: all("#plane, #side").map((node) => node.clientHeight),
  words: words.length,
  smallest,
  controls: all("button, input, select, summary").length,
  overflow: [document.documentElement, ...[...boxes].filter((n) => seen(n) && n.clientHeight)]
    .filter(spills)
    .map((node) => node.id || node.className || "page"),
  unset: /[${}–]/.test(all(".telling p").map((p) => p.innerText.replace(/\\d–\\d/g, "")).join()),
};
"""


def reduce_motion(page):
    feature = {"name": "prefers-reduced-motion", "value": "reduce"}
    page.cdp("Emulation.setEmulatedMedia", features=[feature])


def each_screen(page, lesson):
    """Yields each step, with the number of its screen that is now on show, side trips too."""
    for number, (step, screens) in enumerate(zip(lesson["steps"], lesson["screens"], strict=True)):
        for screen in range(len(screens)):
            turns_off = step["aside"] and not screen and not lesson["steps"][number - 1]["aside"]
            if number or screen:
                page.js("scrollTo({ top: document.body.scrollHeight, behavior: 'instant' })")
                page.keys("a" if turns_off else Keys.PAGE_DOWN)
            assert page.settle().text("#lesson .count").startswith(f"{number + 1} /")
            yield step, screen


def faults(page, *, projector, reading=False):
    """The limits on size and words are those of a projector at 1366×768.

    A screen for reading has paragraphs that scroll, with any second picture between them.
    """
    found = page.js(MEASURE, reading)
    if reading:
        found["pictures"] = [max(found["pictures"])]
    least = 680 if len(found["pictures"]) == 1 else 600
    limits = {
        "picture": min(found["pictures"]) >= least,
        "type": found["smallest"] >= 22,
        "words": reading or found["words"] <= 45,
        "controls": found["controls"] <= 12,
    }
    checks = {"overflow": not found["overflow"], "markup": not found["unset"]}
    broken = [name for name, held in (checks | (limits if projector else {})).items() if not held]
    return (broken, found) if broken else None

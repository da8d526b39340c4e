"""Hundreds of mixed actions, most made before the page has caught up with the last."""

import random

import numpy as np
import pytest
from selenium.webdriver import Keys

from playground import preset, render
from playground._labs import LABS
from playground._render.render import Rendering
from playground._render.wire import describe
from tests.visual import report
from tests.visual.pictures import (
    MOST_CHANGED_PIXELS,
    changed_pixels,
    difference_picture,
    photograph,
)

ACTIONS = 300
USE_A_KNOB = """
const [which, share] = arguments;
const kinds = "button, select, [type=range], [type=checkbox]";
const inputs = [...document.querySelectorAll(`#panel .knob :is(${kinds})`)]
  .filter((input) => !input.closest(".button-knob"));
const input = inputs[Math.floor(which * inputs.length)];
if (input.type === "range") input.value = Number(input.min) + share * (input.max - input.min);
else if (input.options) input.selectedIndex = Math.floor(share * input.length);
else return input.click();
for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
"""


CONTROLS = """
const read = (knob) => {
  const all = (selector) => [...knob.querySelectorAll(selector)];
  if (knob.querySelector("[type=checkbox]")) return all("input").map((box) => box.checked);
  if (knob.querySelector("select, .number")) return all("select, .number").map((box) => box.value);
  return all("[aria-pressed=true]").map((button) => button.value);
};
const places = "#viewpoints, #tabs, #controls, #more";
const knobs = document.querySelectorAll(`:is(${places}) .knob:not(.button-knob)`);
return Object.fromEntries([...knobs].map((knob) => [knob.dataset.knob, read(knob)]));
"""


class Student:
    """Acts at random, and keeps a count of the points there should be."""

    def __init__(self, page, seed):
        self.page, self.random = page, random.Random(seed)
        page.open("lab=perceptron&preset=blobs")
        self.points = 44

    def spot(self):
        return self.page.scene.window.at(
            self.random.uniform(0.1, 0.9), self.random.uniform(0.1, 0.9)
        )

    def is_on_a_table(self):
        """In Dimensions the plane is a projection, and takes no points."""
        return self.page.js("return LD.viewer.view.projected")

    def place(self):
        self.page.keys(str(self.random.randint(1, 3)))
        self.page.click(self.off_the_rings())
        self.points += 1

    def off_the_rings(self):
        """A click on a ring adds nothing, and a reply may bring one anywhere."""
        self.page.wait(
            "!LD.viewer.waiting() || !LD.viewer.frame.handles.length && !LD.store.nextAction"
        )
        while True:
            spot = self.spot()
            rings = self.page.js(
                "return LD.viewer.frame.handles.filter(h => h.ring).map(h => h.at)"
            )
            if all(np.hypot(*((spot - at) / self.page.scene.window.span)) > 0.06 for at in rings):
                return spot

    def drag(self):
        self.page.settle().press("tool", "move")
        start = self.random.choice(self.page.scene.points)[:2] if self.points else self.spot()
        self.page.drag(
            start if self.page.scene.window.holds(start) else self.spot(), self.spot(), steps=3
        )
        self.page.press("tool", "place")

    def load_preset(self):
        name = self.random.choice(["blobs", "xor", "rings", "three", "five", "and", "empty"])
        self.page.js("LD.commands.preset(arguments[0])", name)
        self.points = len(preset(name).points)

    def switch_lab(self):
        self.page.press("lab", self.random.choice(list(LABS)))
        self.page.wait("!LD.store.nextAction")
        self.page.wait("document.body.matches('.wide') === LD.viewer.view.wide")

    def use_a_knob(self):
        self.page.js(USE_A_KNOB, self.random.random(), self.random.random())

    def play(self):
        self.page.keys(self.random.choice([" ", Keys.LEFT, Keys.RIGHT, Keys.HOME]))
        self.page.js("setTimeout(LD.player.pause, 300)")

    def clear_and_undo(self):
        if self.points:
            self.page.press("clear")
            self.page.keys("z", holding=Keys.CONTROL)

    def undo_and_redo(self):
        self.place()
        self.page.keys("zzyy", holding=Keys.CONTROL)

    def reload(self):
        self.page.wait("!LD.store.nextAction")
        assert self.page.reload().hook("points") == self.points

    def act(self):
        chances = {
            self.place: 30, self.drag: 6, self.load_preset: 6, self.switch_lab: 10,
            self.use_a_knob: 25, self.play: 8, self.clear_and_undo: 4, self.undo_and_redo: 8,
            self.reload: 2,
        }  # fmt: skip
        if self.is_on_a_table():
            chances = {self.switch_lab: 10, self.use_a_knob: 25, self.play: 8}
        self.random.choices(list(chances), list(chances.values()))[0]()


def test_a_long_random_walk(page, caplog):
    student = Student(page, seed=2)
    for _ in range(ACTIONS):
        student.act()
    while student.is_on_a_table():
        student.switch_lab()
    student.place()
    assert page.settle().hook("points") == student.points
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []

    assert "server" not in page.text("#messages")
    page.js("LD.commands.dismiss()")

    scene, walked = page.scene, photograph(hovering_nothing(page), "#plane")
    assert page.text("#status").strip() == render(scene).status
    fresh = photograph(hovering_nothing(page.open(fragment=scene.to_link())), "#plane")
    if (changed := changed_pixels(fresh, walked)).sum() > MOST_CHANGED_PIXELS:
        shown = {
            "fresh": fresh,
            "walked": walked,
            "difference": difference_picture(walked, changed),
        }
        pytest.fail(
            f"The picture is stale. See {report.add('random walk', [scene.to_json()], shown)}"
        )


def assert_controls_agree(page):
    scene = page.settle().scene
    view = describe(Rendering(scene), whole_run=False)
    values, on_screen = {**scene.knobs, **view["shown"]}, page.js(CONTROLS)
    controls = [control for control in view["controls"] if control["kind"] != "Button"]
    assert set(on_screen) == {control["id"] for control in controls}
    for control in controls:
        read, value = on_screen[control["id"]], values[control["id"]]
        wanted = list(value) if control["kind"] in ("Picks", "Numbers") else [value]
        if control["kind"] in ("Number", "Numbers"):
            read = [float(text.replace("−", "-")) for text in read]
            wanted = pytest.approx(wanted or [0] * len(read), rel=1e-3)
        assert read == wanted, (scene.lab, control["id"])
    assert page.js("return document.querySelector('#top [aria-pressed=true]').value") == scene.lab


class Fidget(Student):
    """Uses the whole plane, with any tool, by mouse and by touch."""

    def stroke(self):
        handles = self.page.settle().js("return LD.viewer.frame.handles.map((handle) => handle.at)")
        targets = [*handles, *handles, *self.page.scene.points[:3, :2], self.spot()]
        start = self.random.choice(list(filter(self.page.scene.window.holds, targets)))
        self.page.keys(self.random.choice("pppmmser"))
        self.page.drag(start, self.spot(), steps=3, touch=self.random.random() < 0.4)

    def pinch(self):
        [(x, y)] = self.page.pixels([self.page.scene.window.at(0.4, 0.5)])
        gap = self.random.choice([30, 90])
        self.page.fingers([(x, y)], [(x, y), (x + 60, y)], [(x, y), (x + gap, y)])

    def tap(self):
        self.page.click(self.spot(), touch=self.random.random() < 0.4)

    def act(self):
        self.page.network.delay = self.random.choice([0, 0, 0, 0, 0, 0.5])
        kinds = [
            self.stroke,
            self.pinch,
            self.tap,
            self.load_preset,
            self.switch_lab,
            self.use_a_knob,
        ]
        self.random.choices(kinds, [6, 1, 2, 1, 3, 5])[0]()


@pytest.mark.parametrize("seed", [0, 1])
def test_after_any_gestures_the_controls_are_true_and_undo_returns_to_the_start(page, seed):
    page.resize(1366, 768, touch=True)
    fidget = Fidget(page, seed)
    start = page.scene
    for _ in range(12):
        for _ in range(3):
            fidget.act()
        assert_controls_agree(page)
    page.network.delay = 0
    end = page.scene
    steps = page.js("return LD.store.state.past.length")
    page.keys("z" * steps, holding=Keys.CONTROL)
    assert_controls_agree(page)
    # The companion's tab is a way of looking, which Undo leaves alone.
    assert page.scene == start.replace(knobs={**start.knobs, "view": page.scene.knobs["view"]})
    page.keys("y" * steps, holding=Keys.CONTROL)
    assert page.settle().scene == end


def hovering_nothing(page):
    page.cdp("Input.dispatchMouseEvent", type="mouseMoved", x=2, y=2)
    page.settle().wait("!document.querySelector('#plane .hovertext')")
    return page

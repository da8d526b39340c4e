"""Hundreds of mixed actions, most made before the page has caught up with the last."""

import random

import pytest
from selenium.webdriver import Keys

from playground import preset, render
from playground._labs import LABS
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

    def place(self):
        self.page.keys(str(self.random.randint(1, 3)))
        self.page.click(self.spot())
        self.points += 1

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
        self.page.wait("document.body.matches('.wide') === LD.stage.view.wide")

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
        self.random.choices(list(chances), list(chances.values()))[0]()


def test_a_long_random_walk(page, caplog):
    student = Student(page, seed=2)
    for _ in range(ACTIONS):
        student.act()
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


def hovering_nothing(page):
    page.cdp("Input.dispatchMouseEvent", type="mouseMoved", x=2, y=2)
    page.settle().wait("!document.querySelector('#plane .hovertext')")
    return page

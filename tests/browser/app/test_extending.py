"""The example in docs/page.md, run as it is written."""

import re

from dash import dcc

from tests.browser.network import running
from tests.browser.page import Page
from tests.servers import ROOT


def test_a_developers_component_reads_the_scene_and_keeps_its_own_keys(dash_br):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/page.md").read_text("utf-8"), re.S)
    example = {"__name__": "example"}
    exec(code, example)
    example["app"].layout.children.append(dcc.Markdown("Mine", id="mine"))
    with running(example["app"]) as address:
        page = Page(dash_br.driver, address).open("lab=fisher&preset=xor&n=20")
        dash_br.wait_for_text_to_equal("#summary", "20 points in the fisher lab", timeout=60)
        page.click((0, 4.5))
        dash_br.wait_for_text_to_equal("#summary", "21 points in the fisher lab", timeout=60)

        page.js("arguments[0].scrollIntoView({ behavior: 'instant' })", page.find("#mine"))
        page.find("#mine").click()
        page.keys("e")
        assert page.find("#plane").get_attribute("data-tool") == "place"
        assert page.console_errors() == []

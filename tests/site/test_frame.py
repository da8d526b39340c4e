"""A site's frame, which is plain HTML, is the one that Dash makes of the same components."""

import os
import subprocess
import sys

import pytest
from dash import dcc, html

from playground import create_app
from playground._site.files import Files
from playground._site.index import index_page
from playground._web.layout import frame
from playground._web.parts import Site
from playground._web.plain_html import plain_html

MARKUP = """</script><!-- <b onclick="x">'Q&amp;A'</b> é"""
SITE = Site({MARKUP: {"title": MARKUP, "steps": [{}]}}, "licences.txt")
CONFIG = {"lessons": [MARKUP]}

# A line for each tag and each text, in order, so that a failure shows where they part.
READ_BOTH = """
    function lines(node) {
      if (node.nodeType !== Node.ELEMENT_NODE) return [node.nodeValue];
      const attributes = [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort();
      const inside = [...node.childNodes].flatMap(lines);
      return [`<${node.localName} ${attributes}>`, ...inside, `</${node.localName}>`];
    }
    function frameOf(root) {
      const copy = root.querySelector("#page").cloneNode(true);
      copy.normalize();
      return lines(copy);
    }
    const site = new DOMParser().parseFromString(arguments[0], "text/html");
    const config = JSON.parse(site.querySelector("#site-config").textContent);
    return [frameOf(document), frameOf(site), config];"""


def test_a_browser_finds_the_same_frame_on_a_site_as_under_dash(dash_duo):
    app = create_app()
    # Without its stores the page's scripts never start, and the frame stays as Dash made it.
    app.layout = frame(SITE)
    dash_duo.start_server(app)
    dash_duo.wait_for_element("#plane", timeout=60)
    index = index_page(Files(), CONFIG, SITE)
    served, written, config = dash_duo.driver.execute_script(READ_BOTH, index)
    assert written == served
    assert MARKUP in written
    assert config == CONFIG


def test_the_frame_is_written_alike_in_every_run():
    script = (
        "from playground._web.layout import frame; "
        "from playground._web.plain_html import plain_html; "
        "print(ascii(plain_html(frame(None))))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert first == second


def test_a_component_that_needs_dash_is_refused_by_name():
    with pytest.raises(TypeError, match="Slider needs Dash"):
        plain_html(html.Div([dcc.Slider(0, 1)]))

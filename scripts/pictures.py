"""Take the manual's pictures from the real app: python -m scripts.pictures"""

import numpy as np
from PIL import Image
from selenium import webdriver
from selenium.webdriver import Keys

from playground._labs import LABS
from tests import servers
from tests.browser.chrome import chrome_options
from tests.browser.page import Page
from tests.visual.pictures import photograph

Film = list[tuple[Image.Image, int]]
_WIDTH = 1024
_STILLS = {
    **{f"labs/{lab}": f"lab={lab}&step=-1" for lab in LABS},
    "labs/margin": "lab=margin&line=widest",
    "labs/gaussian": "lab=gaussian",
    "labs/basis": "lab=basis",
    "exercise": "lesson=exercises&step=update",
    "stage": "lesson=bishop&step=margin&present",
}


def _run(page: Page, lab: str, most: int, milliseconds: int) -> Film:
    length = page.open(f"lab={lab}").js("return LD.viewer.view.length")
    film = []
    for step in np.unique(np.linspace(0, length - 1, most).round()).tolist():
        page.js(
            "Object.assign(LD.viewer, arguments[0]).redraw()", {"position": step, "stepped": True}
        )
        film.append((photograph(page.settle()), milliseconds))
    return [*film, (film[-1][0], 1200)]


def _drag(page: Page, lab: str) -> Film:
    page.open(f"lab={lab}")
    path = page.pixels(np.linspace(page.scene.points[1, :2], (4, -3.5), 10))
    page.pointer("down", path[0])
    film = []
    for pixel in path:
        page.pointer("move", pixel)
        page.wait("!LD.viewer.waiting()")
        film.append((photograph(page), 140))
    page.pointer("up", path[-1])
    return [*film, (photograph(page.settle()), 1200)]


def main() -> None:
    port, options = servers.free_port(), chrome_options()
    with servers.playground(port), webdriver.Chrome(options=options) as driver:
        page = Page(driver, f"http://127.0.0.1:{port}")
        page.resize(1366, 768)
        page.open().js("localStorage.setItem('has drawn', true)")
        for name, address in _STILLS.items():
            page.open(address).keys(Keys.PAGE_DOWN * (name == "stage"))
            still = photograph(page.settle()).quantize(256, Image.Quantize.FASTOCTREE)
            still.save(servers.ROOT / f"docs/{name}.png", optimize=True)
        film = _run(page, "perceptron", 10, 600)
        film.insert(0, film[-1])
        film += _drag(page, "gaussian") + _run(page, "lifting", 4, 800)
        film += _run(page, "multiclass", 4, 700)
    small = [
        picture.resize((_WIDTH, _WIDTH * 768 // 1366), Image.Resampling.LANCZOS)
        for picture, _ in film
    ]
    first, *rest = [picture.quantize(128, Image.Quantize.FASTOCTREE) for picture in small]
    times = [milliseconds for _, milliseconds in film]
    first.save(
        servers.ROOT / "docs/playground.gif",
        save_all=True,
        append_images=rest,
        duration=times,
        loop=0,
    )


if __name__ == "__main__":
    main()

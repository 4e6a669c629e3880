"""The treemap as a file in a browser."""

import random
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from editors.vscode import eventually


@pytest.fixture
def treemap(browser, tmp_path):
    weights = random.Random(0).randbytes(1_000_000).hex()
    (tmp_path / "a.mlir").write_text(
        f'func.func @heavy() {{\n  %w = arith.constant dense<"0x{weights}"> : tensor<1000000xi8>\n  return\n}}\n'
        "func.func private @light()\n"
    )
    command = [sys.executable, "-m", "irls", "size", "a.mlir", "--html", "a.html"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with browser.new_page(viewport={"width": 800, "height": 600}) as page:
        page.goto((tmp_path / "a.html").as_uri())
        yield page


def brightness(element, part):
    colour = element.evaluate(f"element => getComputedStyle(element).{part}")
    return sum(map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))) / (3 * 255)


def test_it_zooms_deep_and_follows_the_theme(treemap):
    expect(treemap.locator("svg")).to_contain_text("@heavy")
    widest = "svg => Math.max(...[...svg.querySelectorAll('path')].map(tile => tile.getBBox().width))"
    treemap.mouse.move(400, 300)
    for _ in range(60):
        treemap.mouse.wheel(0, -500)
    # One byte in a million has a thousandth of the width, so a hundredfold zoom makes it a tile that can be read.
    eventually(lambda: treemap.locator("svg").evaluate(widest) > 100 * 800, "deep zoom")

    for scheme, is_dark in (("light", False), ("dark", True)):
        treemap.emulate_media(color_scheme=scheme)
        treemap.mouse.move(300 + is_dark, 300)
        for element in (treemap.locator("body"), treemap.locator("#chart > div", has_text="%").last):
            assert (brightness(element, "backgroundColor") < 0.3, brightness(element, "color") > 0.7) == (is_dark,) * 2

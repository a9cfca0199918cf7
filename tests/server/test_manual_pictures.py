"""Makes the manual's pictures again. `make pictures` keeps the new ones."""

import io
import os
import re
from pathlib import Path

import numpy as np
from pages import point, says, settled
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import goeval
from goeval.review.page import html_page

ROOT = Path(__file__).parents[2]
GAME = ROOT / "sgf_samples" / "game-19x19-handicap.sgf"
SIZE = {"width": 1400, "height": 860}


def compare(page, name):
    """By the words, which the file records, and a blurred picture: fonts and figures may differ."""
    page.evaluate("document.activeElement.blur()")
    page.mouse.move(0, 0)
    new, path = Image.open(io.BytesIO(page.screenshot(animations="disabled"))), ROOT / "docs" / name
    words = set(re.findall(r"\b[A-Za-z][a-z]+\b", page.inner_text("body")))
    if os.environ.get("GOEVAL_KEEP_PICTURES"):
        (info := PngInfo()).add_text("Words", " ".join(sorted(words)))
        new.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(path, pnginfo=info)
    with Image.open(path) as kept:
        old_words = set(kept.info["Words"].split())
        now, then = (np.array(each.convert("L").reduce(20), float) for each in (new, kept))
    is_same = len(words ^ old_words) < 0.2 * len(words) and np.abs(now - then).mean() < 8
    assert is_same, f"docs/{name} is out of date: run `make pictures`"


def test_the_review(open_html):
    page = open_html(html_page(goeval.review_game(goeval.load(GAME), most=3)))
    page.set_viewport_size(SIZE)
    page.click(".moment .head:has-text('F11 misses a kill')")
    compare(page, "review.png")


def test_the_served_page(visit):
    page = visit(GAME.read_bytes(), name=GAME.name)
    page.set_viewport_size(SIZE)
    page.locator("#slider").fill("217")
    settled(page).click(point("C18"))
    for words in "Black plays B18 and lives", "White plays B18 and kills", "the lead is about":
        says(page, "body", words)
    compare(page, "serve.png")

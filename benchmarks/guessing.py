"""How often a name without CA is read right, and how often a true CA is believed.

The texts are the starts of programs' translated messages, so they hold no Go words.
"""

import argparse
import contextlib
import gettext
import random
import re
from itertools import product
from pathlib import Path

import goeval

LANGUAGES = {"zh_CN": "gbk", "zh_TW": "big5", "ja": "sjis", "ko": "euc_kr", "ru": "cp1251"}
LANGUAGES |= {"fr": "cp1252", "pl": "cp1250"}
LENGTHS = (3, 8, 30)
TRIALS = 200
MOVES = b"".join(b";B[%ca];W[%cb]" % (letter, letter) for letter in b"abcdefghijklmnopqrs") * 6


def messages(folder, codec):
    for path in sorted(folder.rglob("*.mo")):
        with path.open("rb") as file, contextlib.suppress(OSError, ValueError, IndexError):
            for message in gettext.GNUTranslations(file)._catalog.values():
                if message.encode(codec, "ignore").decode(codec) == message:
                    yield " ".join(re.sub(r"[][\\]", "", message).split())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locales", nargs="?", type=Path, default=Path("/usr/share/locale"))
    folder = parser.parse_args().locales
    for language, codec in LANGUAGES.items():
        found = list(messages(folder / language, codec))
        for length in LENGTHS:
            texts = [m[:length].strip() for m in found if not m[:length].isascii()]
            right = {b"": 0, b"CA[%b]" % codec.encode(): 0}
            for text, label in product(random.Random(0).sample(texts, TRIALS), right):
                game = b"(;GM[1]FF[4]%bSZ[19]PB[%b]KM[6.5]%b)" % (label, text.encode(codec), MOVES)
                right[label] += goeval.load(game).players["b"] == text
            guessed, believed = (count / TRIALS for count in right.values())
            print(f"{codec}, {length} characters: {guessed:.0%}, and {believed:.1%} with CA")


if __name__ == "__main__":
    main()

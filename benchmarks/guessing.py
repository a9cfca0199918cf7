"""How often a name without CA is read right, by goeval and by charset-normalizer alone.

The texts are the starts of programs' translated messages, so they hold no Go words.
"""

import argparse
import contextlib
import gettext
import random
import re
from pathlib import Path

from charset_normalizer import from_bytes

import goeval

LANGUAGES = {"zh_CN": "gbk", "zh_TW": "big5", "ja": "sjis", "ko": "euc_kr", "ru": "cp1251"}
LANGUAGES |= {"fr": "cp1252", "pl": "cp1250"}
LENGTHS = (3, 8, 30)
TRIALS = 200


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
            ours = theirs = 0
            for text in random.Random(0).sample(texts, TRIALS):
                data = text.encode(codec)
                ours += goeval.load(b"(;PB[%b];B[aa])" % data).players["b"] == text
                theirs += str(from_bytes(data).best()) == text
            print(f"{codec}, {length} characters: {ours / TRIALS:.0%} to {theirs / TRIALS:.0%}")


if __name__ == "__main__":
    main()

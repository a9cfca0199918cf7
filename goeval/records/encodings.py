"""Turns a file's bytes into UTF-8, whatever its CA property claims.

This comes before parsing, because in GBK, Big5 and Shift-JIS the second byte of a character can
be "]" or a backslash.
"""

import codecs
import re
from collections.abc import Iterator
from itertools import islice

from goeval.records.messages import quoted
from goeval.records.syntax import GAME_ROOT

_WESTERN = "cp1252"
_FAR_BETTER = 0.1  # in chardet's confidence: enough to overrule a CA that the bytes also fit
# Writers that name a standard mean Windows' superset of it. Names are without punctuation.
_SUPERSETS = {
    "utf-8": "utf8.*|cp65001",
    "gb18030": "gb.*|.*936|euccn|chinese",
    "big5hkscs": ".*big5.*|.*950",
    "cp932": "s.*jis|.*932|windows31j|mskanji",
    "cp949": "euckr|.*949|uhc|ksc5601.*|korean",
    "euc_jis_2004": "eucjp",
    "iso2022_jp_2": "iso2022jp.?|jis",
    "cp874": "tis620|.*874",
    _WESTERN: "iso88591|latin1|.*1252|.*ascii|ansi",
}
_GUESSED = (*_SUPERSETS, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "koi8-r")
_GUESSED_CODE_PAGES = [f"cp{number}" for number in range(1250, 1258)]
_CODE_PAGES = r"iso8859-\d+|cp(125\d|8[5-7]\d|437)|koi8-.|mac-(roman|cyrillic)"
_NAMES = {"gb18030": "GBK", "big5hkscs": "Big5", "cp932": "Shift-JIS", "cp949": "EUC-KR"}
_UP_TO_SPLIT = {  # whole characters, up to a first byte with "]" or a backslash after it
    codec: re.compile(rb"(?>[^%b]++|[%b][^\\\]])*+[%b](?=[\\\]])" % (lead, lead, lead))
    for codec in ("gb18030", "big5hkscs", "cp932")
    for lead in [rb"\x81-\x9f\xe0-\xfc" if codec == "cp932" else rb"\x81-\xfe"]
}
_CA = re.compile(rb"(?<![A-Z])(?:CA|ChArset)\s*+\[\s*+([^\]]{1,40})\]")
# Properties and lines of plain ASCII, such as moves, would drown out a few names. Control codes
# would make chardet take what is left for binary data.
_NOT_TEXT = re.compile(
    rb"(?<=\])[\s;()]*+[A-Z]{1,2}(?:\[[ -Z^-~]*+\])++|^[\t -~]*+[\r\n]++"
    rb"|[\0-\x08\x0e-\x1a\x1c-\x1f]|\x1b(?![$(])",
    re.M,
)
_CUT_CHARACTER = re.compile(r"(?<=[\u0400-\u04ff\u3000-\ufffc])\ufffd+(?=\\?\]|[\r\n])")
# What follows a "]" that is SGF's own and not half of a character.
_AFTER_VALUE = re.compile(
    rb"\s*+[;()][;()\s]*+(?:[A-Z][A-Za-z]{0,12}\s*+\[|\Z)"
    rb"|\s*+(?:[A-Z]{2}|[BWCN])\[|\s*+\Z|\[[a-z]{2}[:\]]|\s*+\)[^\[\]]*+(?![\[\]])"
)


def to_utf8(data: bytes) -> tuple[bytes, list[tuple[int, int, str]]]:
    """The text, and each warning with the start and end of the part that it concerns.

    Files pasted together keep their own encodings, so each game is decoded by itself.
    """
    if _is_plain(data):
        return data, []
    utf8, warnings = bytearray(), list[tuple[int, int, str]]()
    for part in _parts(data):
        label = match[1] if (match := _CA.search(part)) else None
        start, (text, found) = len(utf8), decode(part, label, is_sgf=True)
        utf8 += text.encode()
        warnings += [(start, len(utf8), warning) for warning in found]
    return bytes(utf8), warnings


def decode(data: bytes, label: bytes | None, *, is_sgf: bool = False) -> tuple[str, list[str]]:
    """The text and the warnings. `label` is the encoding that the file claims."""
    if _is_plain(data):
        return data.decode(), []
    declared = _codec_named(label) if label else None
    codec = _codec(data, declared)
    text = _characters(data, codec) if is_sgf else data.decode(codec, "replace")
    warnings = []
    # Without CA, SGF prescribes Latin-1, and today's writers mean UTF-8.
    is_marked = codec in ("utf-8-sig", "utf-16", "utf-32")
    if not is_marked and codec != declared and (label or codec not in ("utf-8", _WESTERN)):
        cause = f"{quoted('CA', label)} does not fit the text; " if label else "CA is missing; "
        name = _NAMES.get(codec, codec.upper())
        warnings.append(f"{cause if is_sgf else ''}guessed the encoding to be {name}")
    if text.count("\ufffd") > data.count("\ufffd".encode()):
        warnings.append("some bytes are not text in the file's encoding; replaced them")
    return text, warnings


def _is_plain(data: bytes) -> bool:
    """UTF-16 and ISO-2022 use ASCII's bytes too."""
    return data.isascii() and b"\0" not in data[:4] and b"\x1b$" not in data


def _codec(data: bytes, declared: str | None) -> str:
    """The declared one, unless the bytes do not fit it or chardet finds another far better."""
    import chardet  # most files are ASCII

    ranking = chardet.detect_all(
        data if b"\0" in data[:4] else _NOT_TEXT.sub(b"", data),  # UTF-16 stays whole
        ignore_threshold=True,
        compat_names=False,
        include_encodings=[*_GUESSED, *_GUESSED_CODE_PAGES, declared or _WESTERN],
        no_match_encoding=None,
    )
    chances = {found["encoding"]: found["confidence"] for found in ranking if found["encoding"]}
    best, meant = next(iter(chances), _WESTERN), declared or "utf-8"
    is_near = chances.get(best, 0) < chances.get(meant, 0) + _FAR_BETTER
    return meant if is_near and _fits(_characters(data, meant)) else best


def _fits(text: str) -> bool:
    """Writers cut names short in mid-character, and a byte may be lost from a long text."""
    text = _CUT_CHARACTER.sub("", text)
    return 10 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))


def _parts(data: bytes) -> Iterator[bytes]:
    """Split where a game follows the ")" of another."""
    start = 0
    for at in (root.start() for root in islice(GAME_ROOT.finditer(data), 1, None)):
        if data[max(0, at - 40) : at].rstrip(b"\xef\xbb\xbf \t\r\n").endswith(b")"):
            yield data[start:at]
            start = at
    yield data[start:]


def _characters(data: bytes, codec: str) -> str:
    """The text, with U+FFFD for what is none in this encoding."""
    if codec not in _UP_TO_SPLIT:
        return data.decode(codec, "replace")
    return "\ufffd".join(run.decode(codec, "replace") for run in _whole_characters(data, codec))


def _codec_named(label: bytes) -> str | None:
    """Only encodings that leave ASCII alone can hold SGF; Python knows stranger ones too."""
    name = label.decode("ascii", "ignore").strip().lower()
    for codec, names in _SUPERSETS.items():
        if re.fullmatch(f"x?(?:{names})", re.sub(r"[^a-z0-9]", "", name)):
            return codec
    try:
        return codec if re.fullmatch(_CODE_PAGES, codec := codecs.lookup(name).name) else None
    except (LookupError, ValueError):
        return None


def _whole_characters(data: bytes, codec: str) -> Iterator[bytes]:
    """The runs between half characters, without the escapes inside whole ones.

    Some writers escape bytes, not characters, and some cut names in mid-character. Neither says
    so, but what comes next shows whether a "]" is SGF's own.
    """
    run = bytearray()
    at = 0
    while match := _UP_TO_SPLIT[codec].match(data, at):
        run += match[0]
        at = match.end()
        if data.startswith(b"]", at) and _AFTER_VALUE.match(data, at + 1):
            yield bytes(run[:-1])
            run.clear()
        elif _escapes_bracket(data, at) or (
            data.startswith(b"\\\\", at) and not _escapes_bracket(data, at + 1)
        ):
            at += 1
        run.append(data[at])
        at += 1
    yield bytes(run) + data[at:]


def _escapes_bracket(data: bytes, at: int) -> bool:
    return data.startswith(b"\\]", at) and not _AFTER_VALUE.match(data, at + 2)

"""Turns a file's bytes into UTF-8, whatever its CA property claims.

This comes before parsing, because in GBK, Big5 and Shift-JIS the second byte of a character can
be "]" or a backslash.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from goeval.records.messages import quoted
from goeval.records.syntax import GAME_ROOT

_WESTERN = "cp1252"
_GUESSED = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5hkscs",
    "cp932", "cp949", "euc_jis_2004", "iso2022_jp_2", "cp1252", "cp1250", "cp1251", "koi8-r",
    "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874",
)  # fmt: skip
_FAR_BETTER = 0.1  # in chardet's confidence: enough to overrule a CA that the bytes also fit
# Writers that name a standard mean Windows' superset of it. Keys are without punctuation.
_CODECS = {
    alias: codec
    for codec, aliases in {
        "utf-8": "utf8 utf8bom utf8sig cp65001",
        "gb18030": "gb gb2312 gb231280 gbk gb18030 cp936 ms936 windows936 euccn xgbk chinese",
        "big5hkscs": "big5 big5hkscs cp950 ms950 windows950 xxbig5",
        "cp932": "shiftjis sjis xsjis cp932 ms932 windows31j mskanji",
        "cp949": "euckr cp949 ms949 windows949 xwindows949 uhc ksc5601 ksc56011987 korean",
        "euc_jis_2004": "eucjp xeucjp",
        "iso2022_jp_2": "iso2022jp iso2022jp2 jis",
        "cp874": "tis620 cp874 windows874",
        _WESTERN: "iso88591 latin1 cp1252 windows1252 ascii usascii ansi",
    }.items()
    for alias in aliases.split()
}
_NAMES = {
    "gb18030": "GBK", "big5hkscs": "Big5", "cp932": "Shift-JIS", "cp949": "EUC-KR",
    "euc_jis_2004": "EUC-JP", "iso2022_jp_2": "ISO-2022-JP",
}  # fmt: skip
_LEAD_BYTES = {
    "gb18030": rb"\x81-\xfe",
    "big5hkscs": rb"\x81-\xfe",
    "cp932": rb"\x81-\x9f\xe0-\xfc",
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


@dataclass(frozen=True, slots=True)
class Text:
    utf8: bytes
    warnings: list[tuple[int, int, str]]  # each with the start and end of the part it concerns


def to_utf8(data: bytes) -> Text:
    """Files pasted together keep their own encodings, so each game is decoded by itself."""
    if _is_plain(data):
        return Text(data, [])
    parts: list[bytes] = []
    warnings: list[tuple[int, int, str]] = []
    offset = 0
    for part in _parts(data):
        label = match[1] if (match := _CA.search(part)) else None
        text, found = decode(part, label, is_sgf=True)
        parts.append(text.encode())
        warnings.extend((offset, offset + len(parts[-1]), warning) for warning in found)
        offset += len(parts[-1])
    return Text(b"".join(parts), warnings)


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
    return data.isascii() and not _is_wide(data) and b"\x1b$" not in data


def _is_wide(data: bytes) -> bool:
    return b"\0" in data[:4]


def _codec(data: bytes, declared: str | None) -> str:
    """The declared one, unless the bytes do not fit it or chardet finds another far better."""
    import chardet  # most files are ASCII

    ranking = chardet.detect_all(
        data if _is_wide(data) else _NOT_TEXT.sub(b"", data),
        ignore_threshold=True,
        compat_names=False,
        include_encodings=[*_GUESSED, declared or _WESTERN],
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
    roots = GAME_ROOT.finditer(data)
    next(roots, None)
    for root in roots:
        if (
            data[max(0, root.start() - 40) : root.start()].rstrip(b"\xef\xbb\xbf \t\r\n")[-1:]
            == b")"
        ):
            yield data[start : root.start()]
            start = root.start()
    yield data[start:]


def _characters(data: bytes, codec: str) -> str:
    """The text, with U+FFFD for what is none in this encoding."""
    if codec not in _LEAD_BYTES:
        return data.decode(codec, "replace")
    return "\ufffd".join(run.decode(codec, "replace") for run in _whole_characters(data, codec))


def _codec_named(label: bytes) -> str | None:
    """Only encodings that leave ASCII alone can hold SGF; Python knows stranger ones too."""
    name = label.decode("ascii", "ignore").strip().lower()
    if known := _CODECS.get(re.sub(r"[^a-z0-9]", "", name)):
        return known
    try:
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    is_code_page = re.fullmatch(
        r"iso8859-\d+|cp(125\d|8[5-7]\d|437)|koi8-.|mac-(roman|cyrillic)", codec
    )
    return codec if is_code_page else None


@cache
def _up_to_split_character(codec: str) -> re.Pattern[bytes]:
    """Matches whole characters, up to a first byte with "]" or a backslash after it."""
    lead = _LEAD_BYTES[codec]
    return re.compile(rb"(?>[^%b]++|[%b][^\\\]])*+[%b](?=[\\\]])" % (lead, lead, lead))


def _whole_characters(data: bytes, codec: str) -> Iterator[bytes]:
    """The runs between half characters, without the escapes inside whole ones.

    Some writers escape bytes, not characters, and some cut names in mid-character. Neither says
    so, but what comes next shows whether a "]" is SGF's own.
    """
    run = bytearray()
    at = 0
    while match := _up_to_split_character(codec).match(data, at):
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

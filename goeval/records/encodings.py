"""Turns a file's bytes into UTF-8, whatever its CA property claims.

This comes before parsing, because in GBK, Big5 and Shift-JIS the second byte of a character can
be "]" or a backslash.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from goeval.records.guessing import WESTERN, likeliest_encoding
from goeval.records.messages import quoted
from goeval.records.syntax import GAME_ROOT

_MARKS = (  # UTF-32's begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Writers that name a standard mean Windows' superset of it. Keys are without punctuation.
_CODECS = {
    alias: codec
    for codec, aliases in {
        "utf-8": "utf8 utf8bom utf8sig cp65001",
        "gb18030": "gb gb2312 gb231280 gbk gb18030 cp936 ms936 windows936 euccn xgbk chinese",
        "cp950": "big5 cp950 ms950 windows950 xxbig5",
        "cp932": "shiftjis sjis xsjis cp932 ms932 windows31j mskanji",
        "cp949": "euckr cp949 ms949 windows949 xwindows949 uhc ksc5601 ksc56011987 korean",
        "euc_jp": "eucjp xeucjp",
        WESTERN: "iso88591 latin1 cp1252 windows1252 ascii usascii ansi",
    }.items()
    for alias in aliases.split()
}
_NAMES = {"gb18030": "GBK", "cp950": "Big5", "cp932": "Shift-JIS", "cp949": "EUC-KR"}
_LEAD_BYTES = {
    "gb18030": rb"\x81-\xfe",
    "cp950": rb"\x81-\xfe",
    "big5hkscs": rb"\x81-\xfe",
    "cp932": rb"\x81-\x9f\xe0-\xfc",
}
_CA = re.compile(rb"(?<![A-Z])(?:CA|ChArset)\s*+\[\s*+([^\]]{1,40})\]")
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
    if wide := _from_wide(data):
        return wide
    marked = data.startswith(codecs.BOM_UTF8)
    data = data.removeprefix(codecs.BOM_UTF8)
    if data.isascii() and b"\x1b$" not in data:
        return Text(data, [])
    parts: list[bytes] = []
    warnings: list[tuple[int, int, str]] = []
    offset = 0
    previous = None
    for part in _parts(data):
        if not part.isascii() or b"\x1b$" in part:
            part, previous, found = _decode(part, marked, previous)
            warnings.extend((offset, offset + len(part), warning) for warning in found)
        parts.append(part)
        offset += len(part)
    return Text(b"".join(parts), warnings)


def decode_text(data: bytes, label: bytes | None) -> tuple[str, list[str]]:
    """For formats other than SGF: the text and the warnings. `label` is the encoding it claims."""
    if wide := _from_wide(data):
        return wide.utf8.decode(), [warning for _, _, warning in wide.warnings]
    declared = "utf-8" if data.startswith(codecs.BOM_UTF8) else label and _codec_named(label)
    codec = likeliest_encoding(data, declared or None, None, _replacing)
    text = _replacing(data, codec)
    is_guess = codec not in (declared, "utf-8", WESTERN)
    return text, [_guess(codec)] * is_guess + _damage(data, text, codec)


def ascii_compatible(data: bytes) -> bytes:
    """Without a byte order mark, and with ASCII as itself. Other characters are not looked at."""
    wide = _from_wide(data)
    return wide.utf8 if wide else data.removeprefix(codecs.BOM_UTF8)


def _from_wide(data: bytes) -> Text | None:
    codec = next((codec for mark, codec in _MARKS if data.startswith(mark)), None)
    found = []
    if codec is None:
        even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
        if max(even, odd) <= 4 * min(even, odd) + min(len(data), 400) // 8:
            return None
        codec = "utf-16-be" if even > odd else "utf-16-le"
        found.append("guessed the encoding to be UTF-16, which has no byte order mark here")
    text = data.decode(codec, "replace")
    found += _damage(data, text, codec)
    utf8 = text.encode()
    return Text(utf8, [(0, len(utf8), warning) for warning in found])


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


def _decode(data: bytes, marked: bool, previous: str | None) -> tuple[bytes, str, list[str]]:
    label = match[1] if (match := _CA.search(data)) else None
    declared = "utf-8" if marked else _codec_named(label) if label else None
    if data.isascii():
        codec = "iso2022_jp_ext"
        declared = codec if label and b"2022" in label else declared
    else:
        codec = likeliest_encoding(data, declared, previous, _characters)
    text = _characters(data, codec)
    warnings = _damage(data, text, codec)
    # Without CA, SGF prescribes Latin-1, and today's writers mean UTF-8.
    if codec != declared and (label or codec not in ("utf-8", WESTERN)):
        cause = f"{quoted('CA', label)} does not fit the text" if label else "CA is missing"
        warnings.insert(0, f"{cause}; {_guess(codec)}")
    return text.encode(), codec, warnings


def _guess(codec: str) -> str:
    return f"guessed the encoding to be {_NAMES.get(codec, codec.upper().replace('_', '-'))}"


def _replacing(data: bytes, codec: str) -> str:
    return data.decode(codec, "replace")


def _characters(data: bytes, codec: str) -> str:
    """The text, with U+FFFD for what is none in this encoding."""
    if codec not in _LEAD_BYTES:
        return data.decode(codec, "replace")
    return "\ufffd".join(run.decode(codec, "replace") for run in _whole_characters(data, codec))


def _damage(data: bytes, text: str, codec: str) -> list[str]:
    written = data.count("\ufffd".encode(codec, "ignore") or b"\xef\xbf\xbd")
    if text.count("\ufffd") > written:
        return ["some bytes are not text in the file's encoding; replaced them"]
    return []


def _codec_named(label: bytes) -> str | None:
    """Only encodings that leave ASCII alone can hold SGF; Python knows stranger ones too."""
    name = label.decode("ascii", "ignore").strip().lower()
    if known := _CODECS.get(re.sub(r"[^a-z0-9]", "", name)):
        return known
    try:
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    is_code_page = re.fullmatch(r"iso8859-\d+|cp(125\d|8[5-7]\d|437)|koi8-.|mac-.+|tis-620", codec)
    return codec if is_code_page or codec == "big5hkscs" else None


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

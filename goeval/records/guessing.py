"""Which encoding makes a record's text read most like language?

Often the only text is two names of three characters, too little for a general detector. So each
candidate pays for every character by how rare it is in that encoding's language, and the cheapest
wins. Costs are in nats. charset-normalizer then chooses among code pages of one alphabet.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

WESTERN = "cp1252"
MULTIBYTE = ("utf-8", "gb18030", "cp950", "cp932", "cp949", "euc_jp", "big5hkscs")
# What each pays to start with: the more files use it, the less.
_CANDIDATES = {
    "utf-8": -4, "gb18030": 0, WESTERN: 0, "cp932": 0, "cp949": 0, "cp950": 1, "euc_jp": 3,
    "cp1251": 3, "koi8-r": 5, "cp1250": 4,
}  # fmt: skip
_DECLARED, _SAME_AS_LAST_GAME = -10, -3
_COMMON, _USUAL, _RARE, _ODD, _BROKEN = 6.0, 9.0, 12.5, 16.0, 24.0
_ASCII, _CHANGE_OF_SCRIPT = 3.0, 3.5

# Go terms, surnames and everyday words, in simplified, traditional and Japanese forms.
_HAN = frozenset(
    "黑黒白棋碁围圍囲手方先后後番段级級局对對対胜勝负負中盘盤目半子贴貼让讓劫眼活死杀殺气氣気"
    "提吃打断斷连連接角边邊定式石布官题題正解失败敗变變変化图圖図第届屆期回轮輪赛賽战戰戦杯"
    "名人本因坊王天元圣聖十决決预預选選联聯甲院国國日韩韓台湾灣北京东東上海大阪年月时時分秒"
    "一二三四五六七八九初李张張刘劉陈陳杨楊黄黃赵趙周吴吳徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝"
    "宋唐许許曹朴金崔申姜柯古常聂聶江田山井川村藤小木下野原武宫宮加佐太郎清源秀明昌世洁潔力文"
    "的是不了在有我他这這个個们們来來到为為和地也要就出会會可以你生能而那得于於着著自之过過"
    "发發作里裡用道行所然家种種事成多经經么麼去法学學如都同现現当當没沒动動面起看还還进進好"
    "部其些主样樣理心前开開但只从從想实實意无無长長把机機公此已使情性知全又关關点點外将將两兩"
    "间間由问問很最重应應向头頭体體相见見被利什等或新合内內数數次形场場者思最取必需请請右左"
)
_HANGUL = frozenset(
    "흑백바둑기사단급집반승패불계수국전회배선덤점돌활정석포결본예리그한중일대왕명인초"
    "김이박최강조윤장임오서신권황안송류유홍고문양손허남심노하곽성차주우구민진지엄채원천방공현"
    "창호세훈철영준동환상재희혁용태근병경광규균범빈섭식연완욱웅은종찬택표형효미아혜나변목"
    "다는의에을를가로도자어시으니있없것입습합여해과와부적제만면보라들게요않되내소마저위치거려"
    "스터트드파음할된때무비모실러야데더두후행개간당화관분했었았겠좋잡살죽먼"
)
_ACCENTS = {
    WESTERN: "éèàäöüßñçáíóúåøæêãõôâîïëœ",
    "cp1250": "ąćęłńóśźżáčďéěíňřšťúůýžőűöüăâîşţđľô",
}
_COMMON_CYRILLIC = "оеаинтсрвлкмдпу"
_SIGNS = "’‘“”„«»–—…°©®½×¡¿€·\xa0"
_CJK_SIGNS = "\u3000，。、：；！？（）「」『』《》【】“”‘’…—～・·ー０１２３４５６７８９"
# The characters that each national standard ranks as everyday ones, by their codes.
_EVERYDAY = {
    "gb18030": ("gb2312", b"\xb0\xa1", b"\xd7\xfe"),
    "cp950": ("big5", b"\xa4\x40", b"\xc6\x7e"),
    "big5hkscs": ("big5", b"\xa4\x40", b"\xc6\x7e"),
    "cp932": ("euc_jp", b"\xb0\xa1", b"\xcf\xfe"),
    "euc_jp": ("euc_jp", b"\xb0\xa1", b"\xcf\xfe"),
}
# Stretches of text, with the ASCII that could be second bytes or the rest of a word.
_STRETCH = re.compile(rb"[A-Za-z]?[\x80-\xff](?>[\x80-\xff]|[^\x80-\xff]{1,3}(?=[\x80-\xff]))*+")
_SAMPLE_BYTES = 600


def likeliest_encoding(
    data: bytes, declared: str | None, previous: str | None, decode: Callable[[bytes, str], str]
) -> str:
    """`previous` is the encoding of the game before, in a collection."""
    if _is_surely_utf8(data, declared):
        return "utf-8"
    costs: dict[str, float] = dict(_CANDIDATES)
    if declared and declared not in (*MULTIBYTE, WESTERN):
        # Nobody names such a code page by accident, and we cannot tell all their alphabets apart.
        costs = {codec: cost for codec, cost in costs.items() if codec in MULTIBYTE}
    if previous in costs:
        costs[previous] += _SAME_AS_LAST_GAME
    if declared:
        # Latin-1 is what programs write when they do not know.
        costs[declared] = _DECLARED / 2 if declared == WESTERN else _DECLARED
    sample = _sample(data)
    texts = {codec: decode(sample, codec) for codec in costs}
    if declared in MULTIBYTE and "\ufffd" not in texts[declared]:
        # Any bytes fit a code page, but few fit a multibyte encoding by chance.
        costs = {codec: cost for codec, cost in costs.items() if codec in MULTIBYTE}
    for codec in costs:
        costs[codec] += _cost(texts[codec], codec)
    best = min(costs, key=costs.__getitem__)
    return best if best in (*MULTIBYTE, declared) else _code_page(data, best)


def _is_surely_utf8(data: bytes, declared: str | None) -> bool:
    """A few characters of another encoding can be valid UTF-8 by chance, but not many."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return False
    return declared == "utf-8" or len(data) - len(text) >= 6


def _sample(data: bytes) -> bytes:
    sample = bytearray()
    for stretch in _STRETCH.finditer(data):
        sample += data[stretch.start() : stretch.end() + 1][:_SAMPLE_BYTES]
        # A "]" here ends the value or is a second byte: keep what tells which.
        sample += re.sub(rb"[\x80-\xff].*", b"", data[stretch.end() + 1 :][:6], flags=re.S) + b"\n"
        if len(sample) >= _SAMPLE_BYTES:
            break
    return bytes(sample)


def _cost(text: str, codec: str) -> float:
    total = 0.0
    last_script = last = ""
    seen = set()
    for character in text:
        cost, script = _judge(character, codec)
        # A rare character is only a surprise the first time.
        total += min(cost, _COMMON) if character in seen and cost != _BROKEN else cost
        seen.add(character)
        if script and last_script:
            if script == last_script == "accent":
                total += 2.5  # accents seldom come in runs
            elif script != last_script and {script, last_script} != {"accent", "ascii"}:
                total += _CHANGE_OF_SCRIPT * (1 if "ascii" in (script, last_script) else 2)
            if character.isupper() and last.islower():
                total += 3
        last_script, last = script, character
    return total


@lru_cache(maxsize=50_000)
def _judge(character: str, codec: str) -> tuple[float, str]:
    """The cost of a character, and the script that it is a letter of."""
    if character.isascii():
        return _ASCII, "ascii" if character.isalpha() else ""
    category = unicodedata.category(character)
    if character == "\ufffd" or category in ("Cc", "Co", "Cn"):
        return _BROKEN, ""
    name = unicodedata.name(character, "")
    if character in _CJK_SIGNS and codec in MULTIBYTE:
        return _COMMON, ""
    if name.startswith(("CJK", "HANGUL SYLLABLE", "HIRAGANA", "KATAKANA")):
        return _east_asian_cost(character, name, codec), "cjk"
    if codec in MULTIBYTE and codec != "utf-8":
        return (_COMMON + 0.5 if name.startswith("HALFWIDTH KATAKANA") else _RARE), ""
    if category[0] not in "LM":
        return (7.0 if character in _SIGNS else 11.0), ""
    capital = 1.5 if character.isupper() else 0.0
    if name.startswith("LATIN"):
        usual = _ACCENTS.get(codec, "".join(_ACCENTS.values()))
        cost = 4.0 if character.lower() in usual else 7.0 if character <= "ž" else 12.0
        return cost + capital, "accent"
    if name.startswith("CYRILLIC"):
        letter = character.lower()
        cost = 2.8 if letter in _COMMON_CYRILLIC else 4.4 if "а" <= letter <= "я" else 7.0
        return cost + capital, "cyrillic"
    return (11.0 if codec in _CANDIDATES else 3.3), name.partition(" ")[0]


def _east_asian_cost(character: str, name: str, codec: str) -> float:
    if name.startswith("HANGUL"):
        if character in _HANGUL:
            return _COMMON - 0.5
        return _USUAL + 0.5 if len(character.encode("euc_kr")) == 2 else _ODD
    if not name.startswith("CJK"):
        return _COMMON - 1 if codec in ("cp932", "euc_jp", "utf-8") else _USUAL + 1
    if codec == "cp949":
        return _USUAL if character in _HAN else _RARE + 1
    if character in _HAN:
        return _COMMON + 0.5
    for standard, first, last in [_EVERYDAY[codec]] if codec in _EVERYDAY else _EVERYDAY.values():
        if first <= character.encode(standard, "ignore") <= last:
            return _USUAL
    is_standard = codec not in _EVERYDAY or character.encode(_EVERYDAY[codec][0], "ignore")
    return _RARE if is_standard else _RARE + 1.5


def _code_page(data: bytes, likeliest: str) -> str:
    """With enough text, a detector that knows more alphabets than we do has the last word."""
    text = b" ".join(re.findall(rb"\[([^\]]{20,})", data[:50_000]))
    if len(text) - len(text.decode("ascii", "ignore")) < 40:
        return likeliest
    from charset_normalizer import from_bytes

    others = ["cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "iso8859_2"]
    matches = from_bytes(text, cp_isolation=[likeliest, *others], preemptive_behaviour=False)
    best = matches.best()
    if best is None:
        return likeliest
    ours = likeliest.replace("-", "_")
    rivals = [match for match in matches if ours in match.could_be_from_charset]
    if rivals and rivals[0].chaos <= best.chaos and rivals[0].coherence + 0.1 >= best.coherence:
        return likeliest
    return best.encoding

"""Cut a text into sentences of words, marks and figures."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

FIGURES = frozenset({"number", "money", "percent", "ratio", "date", "malformed"})

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_ENDS = r"(?![,.]?\d)"
_DAY = rf"\d\d?{_ENDS}(?:st|nd|rd|th)?"
_YEAR = rf"(?:,? 20\d\d{_ENDS})"
_DIGITS = r"\d{1,3}(?: \d{3})+(?!\d)|\d+(?:[,.]\d+)*"
_CASH_SIGNS = {"$": "USD", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "€": "EUR", "£": "GBP", "¥": "JPY"}
_CASH_WORDS = {"dollars": "USD", "US dollars": "USD", "Canadian dollars": "CAD", "euros": "EUR", "pounds": "GBP"}
_MARKS = frozenset("!\"#$%&'()+,-./:;=?[]|~ \n–—→•€£¥")
_TYPOGRAPHY = str.maketrans("\u00a0\u202f\u2009\t’‘“”\u2011", "    ''\"\"-", "*`®™\r")
_CONTRACTIONS = ((r"\b([Cc])an't", r"\1annot"), (r"\b([Ww])on't", r"\1ill not"), (r"n't\b", " not"))


@dataclass(frozen=True, slots=True)
class Token:
    """`kind` is one of FIGURES, or word, mark, url, program, currency, source or place."""

    kind: str
    text: str
    value: Any = None
    """A figure's amount; for a date, (year, month, day) with None for a part left out; for a name, its slugs."""
    cash: str | None = None

    @property
    def word(self) -> str:
        return self.text.lower() if self.kind in ("word", "mark") else ""


def tidy(text: str) -> str:
    """Drop what changes the look and not the sense: emphasis, curly quotes, contractions and list numbers."""
    text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
    text = re.sub(r"(?<=[A-Za-z])_(?=[A-Za-z])", " ", text).replace("_", "").replace("->", "→")
    for short, full in _CONTRACTIONS:
        text = re.sub(short, full, text)
    text = re.sub(r"(?<=\w)'(?:s|ll|d|re|ve|m)\b", "", text)
    text = re.sub(r"\b(vs|approx)\.", r"\1", text).replace("approx ", "about ")
    return re.sub(r"(?m)^ *(?:[1-9][.)](?! +[a-z])|[-•]|#+) +", "", text)


def is_readable(character: str) -> bool:
    """Latin letters, ASCII digits and common marks. Anything else could show a figure that the guard does not see."""
    if character.isascii():
        return character.isalnum() or character in _MARKS
    return character in _MARKS or (character.isalpha() and "À" <= character <= "ž")


def sentences(text: str, *, cash_codes: Iterable[str] = (), verbatim: Iterable[str] = ()) -> Iterator[list[Token]]:
    """Split tidy text. Each of `verbatim`, such as a name with digits or full stops in it, stays one word."""
    codes = "|".join(sorted({*cash_codes, *_CASH_SIGNS.values()}))
    signs = "|".join(map(re.escape, sorted(_CASH_SIGNS, key=len, reverse=True)))
    units = f"(?:{codes}|{'|'.join(_CASH_WORDS)})\\b"
    whole = "|".join(map(re.escape, sorted(verbatim, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(
        rf"(?P<url>https?://[^\s)\]]*[^\s)\].,;])"
        rf"|(?P<verbatim>(?:{whole})(?!\w){_ENDS})"
        rf"|(?P<date>\d{{4}}-\d\d-\d\d{_ENDS}|{_DAY} (?:of )?{_MONTH}{_YEAR}?|{_MONTH}(?: {_DAY}{_YEAR}?|{_YEAR}))"
        rf"|(?P<ratio>\d[\d,.]* ?: ?\d+(?:[,.]\d+)*|\d(?:-to-| to )\d(?:\.\d+)?{_ENDS}|one[- ]to[- ]one)"
        rf"|(?P<money>(?:(?P<code>{codes}) ?)?(?P<sign>{signs})? ?(?P<amount>{_DIGITS})"
        rf"(?: ?(?P<unit>{units})|(?(sign)|(?(code)|(?!)))))"
        rf"|(?P<percent>(?:{_DIGITS}) ?(?:%|percent\b))"
        rf"|(?P<number>(?:{_DIGITS})(?:[kK]\b)?)"
        r"|(?P<word>[^\W\d_]+)"
        r"|(?P<stop>[.!?]+(?=[\s\"')]|$)|\n)"
        r"|(?P<mark> - |\S)"
    )
    sentence: list[Token] = []
    for match in pattern.finditer(text + "\n"):
        if match.lastgroup != "stop":
            sentence.append(_token(match))
        elif sentence:
            yield sentence
            sentence = []


def _token(match: re.Match[str]) -> Token:
    kind, text = str(match.lastgroup), match[0].strip()
    try:
        match kind:
            case "date":
                return Token(kind, text, _date(text))
            case "ratio":
                sent, received = re.split(r" ?: ?|[- ]to[- ]", text.replace("one", "1"))
                return Token(kind, text, _amount(received) / _amount(sent))
            case "money":
                return Token(kind, text, _amount(match["amount"]), _cash(match))
            case "percent":
                return Token(kind, text, _amount(text.removesuffix("percent").rstrip("% ")))
            case "number":
                return Token(kind, text, _amount(text[:-1]) * 1000 if text[-1] in "kK" else _whole(text))
    except (ValueError, ZeroDivisionError):
        return Token("malformed", text)
    return Token("word" if kind == "verbatim" else kind, "—" if match[0] == " - " else text)


def _amount(text: str) -> Fraction:
    if not re.fullmatch(r"(0|[1-9]\d{0,11}|[1-9]\d{0,2}([, ]\d{3}){1,3})(\.\d{1,2}|\.\d{4})?", text):
        raise ValueError(text)
    return Fraction(Decimal(re.sub("[, ]", "", text)))


def _whole(text: str) -> Fraction:
    """Points have no fractions, so 48.000 is 48,000."""
    return _amount(text.replace(".", ",") if re.fullmatch(r"\d{1,3}(\.\d{3})+", text) else text)


def _cash(match: re.Match[str]) -> str:
    named = {_CASH_WORDS.get(name, name) for name in (match["code"], match["unit"]) if name}
    if match["sign"] and not (match["sign"] == "$" and named & {"CAD", "AUD", "NZD", "SGD", "HKD"}):
        named.add(_CASH_SIGNS[match["sign"]])
    (code,) = named
    return code


def _date(text: str) -> tuple[int | None, int, int | None]:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if not (month := re.search(_MONTH, text)):
        return numbers[0], numbers[1], numbers[2]
    year = next((number for number in numbers if number > 99), None)
    day = next((number for number in numbers if number <= 99), None)
    return year, _MONTHS.index(month[0][:3]) + 1, day

"""Pronounceable names for places, people and houses. Each is one plain word, so it can be typed in a letter."""

import unicodedata
from collections.abc import Iterable
from itertools import count
from random import Random
from typing import Literal

Style = Literal["medieval", "ancient"]
Sex = Literal["male", "female"]
SEXES: tuple[Sex, Sex] = ("male", "female")

# Each name is a beginning and an ending.
_PARTS: dict[tuple[Style, str], tuple[str, str]] = {
    ("medieval", "place"): (
        "Alder Amber Ash Barrow Birch Bram Brack Cald Carn Cold Crane Dun Elm Ever Fair Fal Fen Glen Grey Hart Haw "
        "Hazel High Holm Kel Kings Lang Lark Lin Mar Mill Nor Oak Pen Raven Red Rook Rush Sal Stan Stone Swan Thorn "
        "Wen West Whit Wil Win Wolf Yar",
        "bridge brook bury by combe cote dale den field ford gate ham haven holt hurst ley march mere minster moor "
        "stead stow ton wick worth",
    ),
    ("medieval", "house"): (
        "Aube Beau Belle Cal Car Clare Cour Dan Dela Dor Esk Fal Gar Gran Har Lan Lor Mal Mande Mor Or Pem Ram Roche "
        "Sel Somer Tal Tre Val Ver War",
        "court mont ville nay fort mond vane lac val mere champ rand lis vers bray",
    ),
    ("medieval", "male"): (
        "Ad Ald Am Arn Bald Bern Bert Ed Eg Ever Ger God Gund Har Hild Hum Lam Leo Os Rad Ran Regin Rod Sig Theo Wal "
        "Wil Wulf",
        "ard bert frid mund ric win old mar ram wald helm stan",
    ),
    ("medieval", "female"): (
        "Adel Al Am Av Bert Cec Clar Ed El Em Ermen Ger Gis Hel Id Is Jos Leon Mar Mat Mel Od Ros Sab Sib Ys",
        "a ia ina ilda ise ette ith ora anne ella ice inde",
    ),
    ("ancient", "place"): (
        "Abd Akr Amph Ant Arg Ask Bybl Chal Cyr Del Dor Eph Er Gad Hal Ith Kal Kor Lar Lept Meg Mil Myr Nax Nem Ol "
        "Pal Pell Perg Rheg Sal Sard Sel Sid Tan Tar Teg Thap Tyr Ut Zak",
        "a ara ene essa os on ion ium is ethos anda ope ica inth ontum",
    ),
    ("ancient", "house"): (
        "Ach Aeg Agi Alcm Ant Arg Ars Att Bar Cyps Dard Eur Hec Lag Lys Mel Nel Or Pel Phil Sel Tem Teuc Zan",
        "id ad onid enid arid alid eid ontid",
    ),
    ("ancient", "male"): (
        "Ag Alk Am And Ant Arch Ast Cass Dem Dor Eum Hann Her Kall Kle Leon Lys Mel Men Nik Or Per Phil Tel Them Xen",
        "ander on ias os es ippos enes ylos ikles ates imos",
    ),
    ("ancient", "female"): (
        "Ag Alk Anth Ar Asp Ber Char Dam Dor El Eud Hel Ism Kall Kor Kyn Lys Mel Myr Nik Ol Phil Rox Thal Xanth Zen",
        "a ia ene ike ione is ippe andra essa ope ara",
    ),
    ("medieval", "country"): (
        "Ald Arv Bel Bren Cal Cor Dal Est Fal Gal Hal Kar Lor Mer Nor Ost Rav Sav Thur Val Ver Wes",
        "ia land mark avia ony aine aria ence",
    ),
    ("ancient", "country"): (
        "Aeol Arm Bith Cal Carm Cyr Dard Elam Hyrc Ill Isaur Kolch Lyk Marg Mys Numid Osr Pam Sarm Sog Taur Thess",
        "ia ene is ania onia atia ica yria",
    ),
}


def place(rng: Random, taken: Iterable[str] = (), style: Style = "medieval") -> str:
    return _unused(rng, taken, style, "place")


def country(rng: Random, taken: Iterable[str] = (), style: Style = "medieval") -> str:
    return _unused(rng, taken, style, "country")


def house(rng: Random, taken: Iterable[str] = (), style: Style = "medieval") -> str:
    return _unused(rng, taken, style, "house")


def person(rng: Random, sex: Sex, taken: Iterable[str] = (), style: Style = "medieval") -> str:
    return _unused(rng, taken, style, sex)


def plain_letters(name: str) -> str:
    """In lower case, without accents or anything else outside ASCII: the stuff of a key that can be typed."""
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()


def _unused(rng: Random, taken: Iterable[str], style: Style, kind: str) -> str:
    """A name that is not in `taken`, in any case. When the short names run out, they gain syllables."""
    used = {name.casefold() for name in taken}
    openings = {name[:3] for name in used}
    beginnings, endings = (part.split() for part in _PARTS[style, kind])
    for tries in count():
        first, last = rng.choice(beginnings), rng.choice(endings)
        link = "".join(rng.choice(("al", "en", "ar", "in", "or", "el")) for _ in range(tries // 40))
        name = first + link + last
        easily_confused = tries < 10 and name[:3].casefold() in openings
        if name.casefold() not in used and not easily_confused and not _stutters(first.lower(), last):
            break
    return name


def _stutters(first: str, last: str) -> bool:
    return first[-1] == last[0] or first[-2:] == last[:2] or first[-3:] == last[-3:]

"""Reads what follows a verb into the arguments of one offer, and finds where the command ends."""

from copy import deepcopy
from typing import Any

from tabletop.commands.bare_text import TextReader
from tabletop.commands.chat import FILLERS, SIGN_OFFS, WORDS_JUDGED
from tabletop.commands.names import Fit, listed
from tabletop.commands.parts import LISTS, Part, PartFinder, Scope
from tabletop.commands.results import Misread
from tabletop.commands.scanning import Scanner
from tabletop.commands.tokens import Gap
from tabletop.commands.values import expectation, only_key, read_share, read_value, skip_fillers
from tabletop.fields import Allocation, Field, Flag, Group, Route, Rows, Text
from tabletop.fields.base import quoted
from tabletop.offers import Offer

_NOTHING = ("none", "nothing", "nobody")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False, "off": False}
_MOST_GUESSES = 12
_MOST_PARTS = 3_000


class Parser:
    """With `guess`, it takes the nearest name for a mistyped one and steps over the rest, to make a suggestion."""

    def __init__(self, scanner: Scanner, offer: Offer, at: int, *, guess: bool = False, wary: bool = False) -> None:
        self.scanner, self.source = scanner, scanner.source
        self.finder = PartFinder(scanner, guess)
        self.top = Scope(offer.fields)
        self.at = self.start = at
        self.final = False
        # A wary parser ends the command at any line that starts with a verb, even a line that looks wrapped.
        self.wary = wary
        self.last_part = at
        self.parts = self.guesses = 0
        self._places: dict[tuple[str | int, ...], int] = {}

    def read(self) -> dict[str, Any]:
        colon = self.source[self.at].mark == ":" and not self.source[self.at].gap
        self.at += colon
        if colon and self.top.fields and isinstance(self.top.fields[0], Text) and not self._names_field(self.at):
            self._text(self.top, self.top.fields[0], colon=True)
        self._fill(self.top)
        if colon and self.at == self.start + 1:
            raise Misread("Nothing that I understand follows the colon.", self.start)
        return self.top.values

    def read_on(self, line: int) -> None:
        """Takes in a further line, from its first word that fits."""
        places = range(line, min(self.source.next_line(line), line + WORDS_JUDGED))
        self.at = next((at for at in places if self.finder.best(self.top, at)), self.at)
        self._fill(self.top)

    def place_of(self, path: tuple[str | int, ...], otherwise: int) -> int:
        """The token where the value at a fault's path was typed, or failing that the row or group around it."""
        paths = (path[:length] for length in range(len(path), 0, -1))
        return next((self._places[each] for each in paths if each in self._places), otherwise)

    def _fill(self, scope: Scope) -> None:
        """Reads parts for as long as they belong to this scope."""
        loose = scope.outer is not None and not scope.bracketed
        while True:
            resume = self.at
            # A row's first value may head the rest of it: "hunters: go to gate".
            self.at += scope.is_row and len(scope.values) == 1 and self.source[self.at].mark == ":"
            while self.source[self.at].mark == "," or (self.source[self.at].mark == ";" and not loose):
                self.at += 1
            if scope.bracketed and self.source[self.at].mark == ")":
                self.at += 1
                return
            if not scope.in_brackets and self._ends_at_line():
                return
            before_fillers = self.at
            part = self._next_part(scope)
            if part and not (loose and self._leaves(scope, part)) and not self._is_signature(scope, part):
                self._read_part(scope, part)
            elif loose:
                self.at = resume
                return
            else:
                self.at = before_fillers
                if not self._other_words(scope):
                    return

    def _ends_at_line(self) -> bool:
        gap = self.source[self.at].gap
        if self.source[self.at].kind == "end":
            return True
        if gap < (Gap.WRAP if self.wary else Gap.LINE):
            return False
        if verbs := self.scanner.lexicon.verbs.exact(self.source, self.at):
            return self.wary or not self._outranks_verb(verbs[0].end)
        line = self.source.rest_of_line(self.at)[:WORDS_JUDGED]
        marked = any(token.mark in ('"', ":") for token in line)
        return not marked and not self._names_field(self.at, Text) and self.scanner.lexicon.vocabulary.is_talk(line)

    def _outranks_verb(self, verb_end: int) -> bool:
        """A name beats a verb that it starts with if it is longer ("buy up"), or if the line above is unfinished."""
        part = self.finder.best(self.top, self.at)
        if not part or part.match.fit != Fit.EXACT:
            return False
        name_end = part.match.end - (self.source[part.match.end - 1].mark == ":")
        return name_end > verb_end or (part.named and self.source[self.at - 1].mark in (",", ":", ";"))

    def _names_field(self, at: int, kind: type[Field] = Field) -> bool:
        part = self.finder.named(self.top, at)
        if not part or part.match.fit != Fit.EXACT or not isinstance(part.field, kind):
            return False
        after = self.source[part.match.end - 1].mark, self.source[part.match.end].mark
        return kind is Text or not isinstance(self.top.fields[0], Text) or ":" in after or '"' in after

    def _next_part(self, scope: Scope) -> Part | None:
        for at in range(self.at, self.at + 4):
            if at > self.at and self.source[at].gap > Gap.WRAP:
                break
            part = None if self._says_final(at, outright=True) else self.finder.best(scope, at)
            if part and (part.match.fit == Fit.EXACT or not self._is_keyword(at)):
                self.at = at
                return part
            if self.source[at].text not in FILLERS:
                break
        return None

    def _is_keyword(self, at: int) -> bool:
        return self._says_final(at) or self.source[at].text in (*_NOTHING, "no")

    def _says_final(self, at: int, *, outright: bool = False) -> bool:
        """Outright is "!final", for an offer that has a field or option of that name."""
        return self.source[at].text == "final" and (not outright or self.source.before(at).endswith("!"))

    def _leaves(self, scope: Scope, part: Part) -> bool:
        """Whether a row or group without brackets ends before this part."""
        if not scope.values:
            return False
        new_line = self.source[self.at].gap > Gap.WRAP
        if scope.is_row and new_line and (not part.named or part.field is scope.fields[0]):
            return self.source[self.at - 1].mark != "," or part.field is scope.fields[0]
        outer = scope.outer
        while outer:
            rival = self.finder.named(outer, self.at)
            if rival and (rival.match[:2], True) > (part.match[:2], part.named and not new_line):
                return True
            outer = None if outer.bracketed else outer.outer
        return False

    def _is_signature(self, scope: Scope, part: Part) -> bool:
        """A name alone on a line may be the sender's own, though it is also an option."""
        token = self.source[self.at]
        if token.gap < Gap.LINE or part.named or scope.in_brackets or self.source[self.at - 1].mark in (",", ":", ";"):
            return False
        if not self.source[part.match.end].gap or token.mark or isinstance(part.field, Allocation):
            return False
        if part.field.name not in scope.values and part.field.required:
            return False
        if token.gap == Gap.PARAGRAPH:
            return True
        if self.parts and not self.source[self.last_part].gap and token.kind == "word" and not self.finder.guess:
            raise Misread(
                "If this belongs to the command, end the line above with a comma. If not, leave a blank line.", self.at
            )
        return False

    def _other_words(self, scope: Scope) -> bool:
        """Deals with words that are no field's. False when the command is over."""
        source, at = self.source, self.at
        token = source[at]
        bracketed_final = token.mark == "(" and self._says_final(at + 1) and source[at + 2].mark == ")"
        alone = token.gap <= Gap.WRAP or bool(source[at + 1].gap)
        flag = self.finder.named(scope, at + 1) if token.text in ("no", "not") else None
        if scope is self.top and (bracketed_final or (self._says_final(at) and alone)):
            self.final, self.at = True, at + (3 if bracketed_final else 1)
        elif flag and isinstance(flag.field, Flag):
            _set_flag(scope.values, flag.field, False)
            self.at = flag.match.end
        elif token.text in _NOTHING and alone and not scope.values and scope.fields:
            self.at += 1
        elif scope.bracketed and token.kind == "end":
            raise Misread("A bracket is opened and never closed.", self.last_part)
        elif not scope.bracketed and (token.gap or self._ends_in_mid_line()):
            return False
        elif self.finder.guess and self.guesses < _MOST_GUESSES:
            self._step_over(scope)
        else:
            raise self._stray(scope)
        return True

    def _ends_in_mid_line(self) -> bool:
        """At another command, or at a last word of thanks."""
        source = self.source
        joined = source[self.at].text in ("and", "then")
        if (joined or source[self.at - 1].mark in (";", ",")) and self.scanner.lexicon.verbs.exact(
            source, self.at + joined
        ):
            self.at += joined
            return True
        rest = [token for token in source.rest_of_line(self.at) if token.mark != ","]
        polite = rest[0].text in SIGN_OFFS or (rest[0].text == "please" and len(rest) == 1)
        set_off = rest[0].text in ("please", "thanks") or source[self.at - 1].mark or source.before(self.at).strip()
        if polite and set_off and len(rest) <= 3 and all(token.kind == "word" for token in rest):
            self.at = source.next_line(self.at)
            return True
        return False

    def _step_over(self, scope: Scope) -> None:
        self.guesses += 1
        texts = [field for field in scope.fields if isinstance(field, Text) and field.name not in scope.values]
        open_quote = self.source[self.at].mark == '"' and self.scanner.closing(self.at) is None
        if texts and not open_quote:
            scope.values[texts[0].name], self.at = TextReader(self.finder, scope, texts[0]).line(self.at)
        else:
            self.at += 1

    def _stray(self, scope: Scope) -> Misread:
        source, at = self.source, self.at
        if source[at].mark == '"' and self.scanner.closing(at) is None:
            return Misread("A quotation mark is opened and never closed.", at)
        for match in self.scanner.lexicon.fields(scope.fields).exact(source, at):
            return Misread(f"{quoted(source.typed(at, match.end))} is given twice.", at)
        word = quoted(source.text[source[at].start :][:50].split()[0].rstrip(",;") or source[at].text)
        empty = [field for field in scope.fields if field.name not in scope.values]
        likely = scope.current or next(iter(empty), None)
        if isinstance(likely, Text):
            advice = f"Put the words for {likely.label} in quotes."
        elif likely and expectation(likely):
            advice = f"{likely.label} takes {expectation(likely)}."
        elif names := [field.name for field in (likely.fields if isinstance(likely, Rows) else empty)]:
            advice = f"You can give {listed(names)}."
        else:
            advice = "The command is complete without it."
        return Misread(f"I don't understand {word} here. {advice}", at)

    def _read_part(self, scope: Scope, part: Part) -> None:
        self.last_part, self.parts = self.at, self.parts + 1
        if self.parts > _MOST_PARTS:
            raise Misread(f"One command can have at most {_MOST_PARTS:,} parts.", self.at)
        field, values = part.field, scope.values
        path = (*scope.path, field.name)
        self._places.setdefault(path, self.at)
        scope.current = field if isinstance(field, LISTS) else None
        if part.named:
            only_key(self.finder, part.match, self.at)
            self.at = part.match.end
            if self.source[self.at].text in _NOTHING and not isinstance(field, Text) and not self._starts(field):
                if field.emptied is not None:
                    values[field.name] = deepcopy(field.emptied)
                elif isinstance(field, Route) and field.none:
                    values[field.name] = list(field.none)
                elif isinstance(field, Flag) and field.opposite:
                    _set_flag(values, field, False)
                self.at += 1
                return
        if isinstance(field, Flag):
            answer = _ANSWERS.get(self.source[self.at].text) if self.source[self.at].gap <= Gap.WRAP else None
            _set_flag(values, field, answer is not False)
            self.at += answer is not None
        elif isinstance(field, Text):
            self._text(scope, field, colon=part.named and self.source[self.at - 1].mark == ":")
        elif isinstance(field, Group):
            bracketed = self._open_bracket()
            self._fill(Scope(field.fields, values.setdefault(field.name, {}), scope, bracketed=bracketed, path=path))
        elif isinstance(field, LISTS) and not scope.only_values and self._open_bracket():
            self._fill(Scope([field], values, scope, bracketed=True, only_values=True, path=scope.path))
        else:
            self._item(scope, field)
        if self.at == self.last_part:
            raise self._stray(scope)

    def _starts(self, field: Field) -> bool:
        match = self.finder.value(field, self.at)
        return match is not None and match.fit == Fit.EXACT

    def _open_bracket(self) -> bool:
        opens = self.source[self.at].mark == "(" and not self.scanner.coordinates(self.at)
        self.at += opens
        return opens

    def _item(self, scope: Scope, field: Field) -> None:
        self.at = skip_fillers(self.finder, field, self.at)
        if isinstance(field, Rows):
            rows = scope.values.setdefault(field.name, [])
            row = Scope(field.fields, outer=scope, is_row=True, path=(*scope.path, field.name, len(rows)))
            rows.append(row.values)
            self._places[row.path] = self.at
            self._fill(row)
        elif isinstance(field, Allocation):
            amounts, start = scope.values.setdefault(field.name, {}), self.at
            self.at = read_share(self.finder, field, amounts, start)
            self._places[*scope.path, field.name, next(reversed(amounts))] = start
        else:
            value, self.at = read_value(self.finder, field, self.at)
            scope.values[field.name] = [*scope.values.get(field.name, ()), value] if isinstance(field, LISTS) else value

    def _text(self, scope: Scope, field: Text, *, colon: bool) -> None:
        scope.values[field.name], self.at = TextReader(self.finder, scope, field).read(self.at, colon=colon)


def _set_flag(values: dict[str, Any], flag: Flag, on: bool) -> None:
    values[flag.name] = on
    if flag.opposite and not on:
        values[flag.opposite] = True

"""Finds where a field's text ends, which takes care when it is typed without quotes."""

from dataclasses import dataclass

from tabletop.commands.chat import WORDS_JUDGED
from tabletop.commands.names import Fit
from tabletop.commands.parts import PartFinder, Scope
from tabletop.commands.results import Misread
from tabletop.commands.texts import unwrap
from tabletop.commands.tokens import Gap
from tabletop.fields import Text


@dataclass
class TextReader:
    finder: PartFinder
    scope: Scope
    field: Text

    def __post_init__(self) -> None:
        self.scanner = self.finder.scanner
        self.source = self.scanner.source

    def read(self, at: int, *, colon: bool) -> tuple[str, int]:
        """The text, and the token after it."""
        source = self.source
        found = self.scanner.quoted(at, prose=self.field.prose)
        # After a colon, the text may merely begin with a quotation.
        if found and (not colon or self._is_whole(found[1])):
            return found
        if source[at].mark == '"' and not found:
            raise Misread("A quotation mark is opened and never closed.", at)
        if colon and self.field.prose and not self.scope.in_brackets:
            return self._prose(at)
        symbols = source.before(at).split("\n")[0].strip()
        if colon and symbols and source[at].gap:
            return symbols, at
        # As in "Note that I am away", under a command that has a note.
        aside = not colon and source[at - 1].gap > Gap.WRAP and self._is_talk(at)
        if source[at].gap > Gap.LINE or (aside and not self.finder.guess):
            raise Misread(f"Put the words for {self.field.label} in quotes, or after a colon.", at - 1)
        return self.line(at)

    def line(self, at: int) -> tuple[str, int]:
        source, end = self.source, at + 1
        while source[end].gap <= Gap.WRAP and not self._ends_before(end):
            end += 1
        last = source[end - 1].line
        stop = source.offsets[last] + len(source.lines[last]) if source[end].gap else source[end].start
        return unwrap(source.text, source[at - 1].end, stop, prose=False), end

    def _is_whole(self, after: int) -> bool:
        token = self.source[after]
        if self.field.prose and token.gap and self._end_line(after) is not None:
            return False
        return bool(token.gap) or token.mark in (",", ";", ")") or token.text == "final"

    def _ends_before(self, at: int) -> bool:
        source, scope = self.source, self.scope
        mark = source[at].mark
        if (mark == ")" and scope.in_brackets) or (mark == ";" and scope.outer) or self._starts_command(at):
            return True
        if mark not in (",", ";") or source[at + 1].mark in (",", ";"):
            return False
        parts = [self.finder.named(each, at + 1) for each in (scope, scope.outer) if each]
        others = [part for part in parts if part and part.field is not self.field and part.match.fit == Fit.EXACT]
        return bool(others) or self._is_final(at + 1)

    def _is_final(self, at: int) -> bool:
        return self.source[at].text == "final" and bool(self.source[at + 1].gap)

    def _is_talk(self, at: int) -> bool:
        return self.scanner.lexicon.vocabulary.is_talk(self.source.rest_of_line(at)[:WORDS_JUDGED])

    def _starts_command(self, at: int) -> bool:
        return bool(self.source[at].gap and self.scanner.lexicon.verbs.exact(self.source, at)) and not self._is_talk(at)

    def _end_line(self, start: int) -> int | None:
        """The next line that says only "end", and isn't the wrapped last word of a sentence."""
        source = self.source
        for at in range(start, len(source.tokens)):
            token = source.tokens[at]
            alone = token.gap and token.text == "end" and source.lines[token.line].strip().lower() in ("end", "end.")
            if alone and (token.gap != Gap.WRAP or source.lines[token.line - 1].rstrip()[-1] in '.!?"”'):
                return at
        return None

    def _prose(self, start: int) -> tuple[str, int]:
        source = self.source
        if (end := self._end_line(start)) is not None:
            return self._paragraphs(source[start - 1].end, source[end].start), end + 1
        for at in range(start + 1, len(source.tokens)):
            if source[at].gap > Gap.WRAP and (self._starts_command(at) or self._is_final(at)) and not self.finder.guess:
                raise Misread(f"Is this part of {self.field.label}? Put “end” on a line after its last words.", at)
        return self._paragraphs(source[start - 1].end, len(source.text)), len(source.tokens)

    def _paragraphs(self, start: int, end: int) -> str:
        return unwrap(self.scanner.source.text, start, end, prose=True, markdown=self.field.markdown)

"""What a player can do at any time: standing answers (FH8), and letting a follower go."""

from courts.rules.chronicle import tell
from courts.rules.fortunes import enlist
from courts.rules.state import SEA, StandingBribe
from courts.rules.view import CourtTable, View
from tabletop.actions import FreeAction
from tabletop.fields import Choice, Number, Option
from tabletop.offers import Move, Offer

ASK = {"ask": "Ask me"}
QUESTIONS = {
    "free": ("A free activity", {"take": "Take it, on the best target", "decline": "Let it pass", **ASK}),
    "duel": (
        "A challenge to a duel",
        {"prudent": "Pay unless I am the abler", "fight": "Always fight", "pay": "Always pay", **ASK},
    ),
    "hearing": ("A hearing", {"stand": "Face it, with an Alibi if I hold one", "flee": "Flee abroad", **ASK}),
    "trial": (
        "A trial, when I hold Justice",
        {"harsh": "Be harsh to rivals", "fair": "Leave the judges alone", "lenient": "Be lenient", **ASK},
    ),
    "rising": (
        "A usurpation",
        {
            "prudent": "Back the crown, unless a rival rules",
            "crown": "Back the crown",
            "usurper": "Back the usurper",
            "neither": "Stay out of it",
            **ASK,
        },
    ),
}
BRIBES = {
    "never": "Never",
    "pardon": "To buy a pardon, when one of mine is sentenced",
    "solve": "To solve a problem whose roll is one short",
    "prolong": "To prolong a problem that is only just solved",
    "ask": "Ask me at any of those moments",
}


def _options(labels: dict[str, str]) -> list[Option]:
    return [Option(key, label) for key, label in labels.items()]


class SetAnswers(FreeAction[CourtTable, View]):
    def offer(self, view: View) -> Offer:
        fields = [
            Choice(
                key, label, _options(answers), optional=True, initial=getattr(view.mine.standing, key), emptied="none"
            )
            for key, (label, answers) in QUESTIONS.items()
        ]
        help = "What your noble does when something comes up in the middle of a turn. Any left out stay as they are."
        return Offer("answers", "Set standing answers", fields, help=help, rule="FH8", standing=True)

    def take(self, table: CourtTable, seat: str, move: Move) -> None:
        secrets = table.state.secrets[seat]
        secrets.standing = secrets.standing.model_copy(update={key: each for key, each in move.args.items() if each})
        working = [f"{label}: {answers[getattr(secrets.standing, key)]}" for key, (label, answers) in QUESTIONS.items()]
        table.whisper(f"{table.name(seat)} set standing answers.", seat, rule="FH8", working=working)


class SetBribe(FreeAction[CourtTable, View]):
    def offer(self, view: View) -> Offer:
        order = view.mine.bribe
        problems = [Option(key, problem.name) for key, problem in view.tables.problems.items()]
        fields = [
            Choice("to", "When", _options(BRIBES), initial=order.to),
            Number("ip", "Offer in IP", 1, 6, optional=True, initial=order.ip, emptied=0),
            Choice("problem", "Only for this problem", problems, optional=True, initial=order.problem),
        ]
        help = "If the turn's one bribe is still unused, it is tried at the moment when it would help."
        return Offer("standing-bribe", "Set a standing bribe", fields, help=help, rule="FH8", standing=True)

    def take(self, table: CourtTable, seat: str, move: Move) -> None:
        secrets = table.state.secrets[seat]
        order = secrets.bribe = StandingBribe(to=move["to"], ip=move["ip"] or secrets.bribe.ip, problem=move["problem"])
        terms = "" if order.to in ("never", "ask") else f", for {order.ip} IP"
        table.whisper(f"{table.name(seat)}'s standing bribe: {BRIBES[order.to].lower()}{terms}.", seat, rule="FH8")


class Release(FreeAction[CourtTable, View]):
    def offer(self, view: View) -> Offer | None:
        people = [Option(each.key, view.title(each)) for each in view.court.followers(view.me) if each.place != SEA]
        if not people or view.court.stage not in ("council", "plans"):
            return None
        help = "They become neutral at once, and take any office with them. That makes room for another."
        return Offer("release", "Release a follower", [Choice("who", "Who", people)], help=help, rule="FH1")

    def take(self, table: CourtTable, seat: str, move: Move) -> None:
        court = table.state.court
        noble, person = court.noble(seat), court.people[move["who"]]
        enlist(table, person, None)
        tell(table, f"{noble.name} has no further use for {court.name(person)}.", "FH1", noble, person)

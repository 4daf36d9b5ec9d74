"""The position in a few lines, for a letter."""

from courts.rules.appraisal import suited
from courts.rules.cards import hand_in_words
from courts.rules.goals import in_words, is_met
from courts.rules.view import View
from tabletop.wording import listed, signed


def summary(view: View) -> list[str]:
    court, tables, powers = view.court, view.tables, view.powers
    throne = f"{court.name(court.people[court.monarch])} reigns{', and is ill' if court.ill else ''}"
    if court.ruler:
        throne += (
            f", controlled by {court.noble(court.ruler).name} ({court.reign} of {tables.house.turns_to_hold} turns)"
        )
    if not court.turn:
        return [f"{throne}. The nobles have yet to be presented."]
    lines = [f"Turn {court.turn} of {view.options.turns}. {throne}."]
    line = ", ".join(court.name(court.people[key]) for key in court.line)
    pretender = court.people[court.pretender]
    lines.append(f"In line: {line}. {court.name(pretender)} is in {tables.place(pretender.place)}.")
    if neutrals := [view.title(person) for person in court.holders().values() if not person.house]:
        lines.append(f"Neutral officers: {'; '.join(neutrals)}.")
    if court.problems:
        lines.append(f"Open problems: {listed([tables.problems[key].name for key in court.problems])}.")
    if view.vacancies:
        lines.append(f"Vacant: {listed([tables.offices[key].name for key in view.vacancies])}.")
    for seat in court.order:
        house, noble = court.houses[seat], court.noble(seat)
        line = f"{view.title(noble)} ({'you' if seat == view.me else view.players[seat]}): power {powers[seat]}, "
        line += (
            f"{house.pp} PP, {house.ip} IP, Status {view.status(noble)}{f', {noble.plight}' if noble.plight else ''}."
        )
        if allies := court.allies(seat):
            line += f" Allies: {'; '.join(view.title(ally) for ally in allies)}."
        for goal in house.goals:
            met = ", met" if is_met(court, seat, goal) else ""
            line += f" Goal: {in_words(court, tables, goal)} ({signed(goal.points)} power{met})."
        lines.append(line + (f" At sea with {house.voyage.cargo} IP of cargo." if house.voyage else ""))
    if view.me in court.houses:
        lines.append(f"Your hand: {hand_in_words(view.mine.hand) or 'empty'}.")
        if view.mine.counters:
            lines.append(f"Your claims: {listed([court.name(court.people[key]) for key in view.mine.counters])}.")
        if court.stage == "plans" and view.activities_allowed:
            lines += _suited_lines(view)
    return lines


def _suited_lines(view: View) -> list[str]:
    """What the page leads with. Each has the word by which a letter chooses it."""
    lines = []
    for activity in view.once(suited):
        note = activity.option().note
        what = f"{activity.label} ({note})" if note else activity.label
        lines.append(f"Suited to you: {what}. Write “{activity.key}”.")
    return lines

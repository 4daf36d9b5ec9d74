"""A field's label, input, help and errors, for each kind of field. `game` is the key that rules are linked by."""

from django.utils.text import capfirst

from campaigns.markup.escaping import escaped
from campaigns.markup.links import rule_link
from campaigns.moveforms import Control
from tabletop.fields import Allocation, Choice, Flag, Group, Number, Option, Point, Route, Rows, Share, Subset, Text


def whole_control(control: Control, game: str) -> str:
    """A game's own kind of field is shown as the one that it extends."""
    if control.share:
        return _share(control, control.share, game)
    field = control.field
    notes = f'<p class="help">{escaped(field.help)}</p>' if field.help else ""
    notes += errors(control, game)
    match field:
        case Choice() if any(option.at for option in field.options):
            select = f"<select {wiring(control)} data-hex-pick>{options(control)}</select>"
            button = f'<button type="button" class="scripted" data-hex-arm="{escaped(control.id)}">On the map</button>'
            return _labelled(control, "", f'<div class="joined">{select}{button}</div> {notes}')
        case Choice() if control.as_radios:
            none = _no_choice(control) if field.optional and field.emptied is None else ""
            return _fieldset(control, "field picks", none + picks(control, "radio") + notes)
        case Choice():
            return _labelled(control, "", f"<select {wiring(control)}>{options(control)}</select> {notes}")
        case Subset():
            inputs = _ranking(control) if field.ordered else picks(control, "checkbox")
            return _fieldset(control, "field picks", inputs + notes)
        case Flag():
            box = f'<input type="checkbox" {wiring(control)}{" checked" if control.value else ""}>'
            pick = f'<label class="pick">{box} <span>{escaped(control.label)}</span></label>'
            return f'<div class="field"> {pick} {notes}</div>\n'
        case Number():
            keys = ' inputmode="numeric"' if field.low >= 0 else ""
            box = f'<input type="text" class="amount"{keys} {_filled(control)}>'
            return _labelled(control, f"{field.low} to {field.high}", f"{box} {notes}")
        case Text():
            return _labelled(control, "optional" if field.optional else "", f"{_text_box(control, field)} {notes}")
        case Point():
            hint = "a landmark, or across/down as in 12/30"
            return _labelled(control, hint, f"{_point_box(control, field)} {notes}")
        case Route():
            hint = f"up to {field.most} places, in order"
            return _labelled(control, hint, f'<input type="text" {_filled(control)}> {notes}')
        case Allocation():
            return _allocation(control, field, notes, game)
        case Rows():
            return _fieldset(control, "field", notes + _rows(control, game))
        case Group():
            return _fieldset(control, "field group", notes + _each_field(control, game))
    raise TypeError(f"The field {field.name} extends none of the kinds that a form can show.")


def wiring(control: Control) -> str:
    """The attributes that tie an input to its field and its errors."""
    input_id = escaped(control.id)
    invalid = f' aria-invalid="true" aria-describedby="{input_id}-errors"' if control.errors else ""
    return f'id="{input_id}" name="{escaped(control.name)}"{invalid}'


def errors(control: Control, game: str) -> str:
    if not control.errors:
        return ""
    faults = [f'<p class="fault">{escaped(each.message)} {rule_link(game, each.rule)}</p>' for each in control.errors]
    return f'<div id="{escaped(control.id)}-errors">{"".join(faults)}</div>'


def options(control: Control, blank: str = "") -> str:
    """The inside of a `select`. `blank` is the wording of its first, empty option."""
    field = control.field
    may_be_blank = control.in_row or getattr(field, "optional", False) or getattr(field, "ordered", False)
    blank = blank or ("—" if may_be_blank else "Choose…")
    lines = [f'<option value="">{escaped(blank)}</option>']
    for option, chosen in control.options:
        note = option.barred or option.note
        words = f"{option.label} ({note})" if note else option.label
        lines.append(f"<option {option_state(option, chosen, 'selected')}>{escaped(words)}</option>")
    return "".join(lines)


def picks(control: Control, input_type: str) -> str:
    """A radio button or a checkbox for each option."""
    start = f'<label class="pick"> <input type="{escaped(input_type)}" name="{escaped(control.name)}"'
    lines = []
    for option, chosen in control.options:
        note = capfirst(option.barred) if option.barred else option.note
        if option.barred and option.rule:
            note = f"{note} ({option.rule})"
        words = escaped(option.label) + _hint(note or "")
        lines.append(f"{start} {option_state(option, chosen, 'checked')}> <span>{words}</span> </label>\n")
    return "".join(lines)


def option_state(option: Option, chosen: bool, word_for_chosen: str) -> str:
    attributes = f'value="{escaped(option.key)}"'
    if option.at and option.at != option.key:
        attributes += f' data-at="{escaped(option.at)}"'
    if chosen:
        attributes += f" {word_for_chosen}"
    if option.barred:
        attributes += " disabled"
    return attributes


def _hint(words: str) -> str:
    return f' <span class="help">{escaped(words)}</span>' if words else ""


def _filled(control: Control) -> str:
    return f'{wiring(control)} value="{escaped(control.text)}"'


def _labelled(control: Control, hint: str, inside: str) -> str:
    label = f'<label for="{escaped(control.id)}">{escaped(control.label)}{_hint(hint)}</label>'
    return f'<div class="field"> {label} {inside}</div>\n'


def _fieldset(control: Control, classes: str, inside: str, attributes: str = "") -> str:
    legend = f"<legend>{escaped(control.label)}</legend>"
    return f'<fieldset class="{classes}" id="{escaped(control.id)}"{attributes}> {legend} {inside}</fieldset>\n'


def _no_choice(control: Control) -> str:
    radio = f'<input type="radio" name="{escaped(control.name)}" value=""{"" if control.value else " checked"}>'
    return f'<label class="pick">{radio} <span>None</span></label>\n'


def _ranking(control: Control) -> str:
    start = f'<li><select name="{escaped(control.name)}" aria-label="{escaped(control.label)}, choice'
    places = [f'{start} {place}">{options(rank)}</select></li>' for place, rank in enumerate(control.ranks, 1)]
    return f'<ol class="ranking"> {"".join(places)} </ol>\n'


def _text_box(control: Control, field: Text) -> str:
    if field.prose:  # A browser drops the first line break, which mustn't be the writer's own.
        editor = " data-editor" if field.markdown else ""
        return f'<textarea rows="6"{editor} {wiring(control)}>\n{escaped(control.text)}</textarea>'
    return f'<input type="text" {_filled(control)}>'


def _point_box(control: Control, field: Point) -> str:
    list_id = f"{escaped(control.id)}-landmarks"
    names = "".join([f'<option value="{escaped(name)}">' for name in field.landmarks])
    return f'<input type="text" {_filled(control)} list="{list_id}"> <datalist id="{list_id}">{names}</datalist>'


def _allocation(control: Control, field: Allocation, notes: str, game: str) -> str:
    shares = "".join([whole_control(each, game) for each in control.shares.values()])
    left = f"<output data-left>{field.budget}</output> of {field.budget} {escaped(field.unit)} left"
    inside = f'<div class="shares">{shares}</div> <p class="budget">{left}</p> {notes}'
    return _fieldset(control, "field", inside, f' data-budget="{field.budget}"')


def _share(control: Control, share: Share, game: str) -> str:
    now = f"Now {share.held}. " if share.held else ""
    hint = f'<span class="help">{now}{escaped(share.note or share.amounts())}</span>'
    label = f'<label for="{escaped(control.id)}">{escaped(share.label)} {hint}</label>'
    held = f'data-held="{share.held}" placeholder="{share.held}"' if share.held else 'data-held="0"'
    box = f'<input type="text" class="amount" inputmode="numeric" {_filled(control)} {held}>'
    return f'<div class="share"> {label} {box} {errors(control, game)}</div>\n'


def _each_field(control: Control, game: str) -> str:
    return "".join([whole_control(each, game) for each in control.fields.values()])


def _rows(control: Control, game: str) -> str:
    lines = []
    for number, row in enumerate(control.rows, 1):
        start = f'<div class="row" id="{escaped(row.id)}" role="group" aria-label="{escaped(control.label)} {number}">'
        lines.append(f"{start}{_each_field(row, game)}{errors(row, game)}</div>\n")
    if control.has_room:
        lines.append('<button class="quiet" name="_more" value="1">Filled these? Add more rows</button>')
    return "".join(lines)

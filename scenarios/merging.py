"""Two people's changes to one piece of JSON, put together."""

from typing import Any

ABSENT: Any = object()
Path = tuple[str, ...]


class Clash(Exception):
    """Both changed the same thing, in different ways. `path` leads to it."""

    def __init__(self, path: Path) -> None:
        super().__init__("/".join(path))
        self.path = path


def merged(before: Any, mine: Any, theirs: Any, path: Path = ()) -> Any:
    """`theirs`, with what changed from `before` to `mine`. What both of those leave out stays as it is.

    Objects are merged field by field, and lists of objects that have a `key` item by item.
    """
    if mine in (before, theirs):
        return theirs
    if all(isinstance(each, dict) for each in (before, mine, theirs)):
        return _fields(before, mine, theirs, path)
    if all(map(_is_keyed, (before, mine, theirs))):
        return _items(before, mine, theirs, path)
    if theirs != before:
        raise Clash(path)
    return mine


def _fields(before: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any], path: Path) -> dict[str, Any]:
    fields = {}
    for name in theirs | mine | before:
        value = merged(before.get(name, ABSENT), mine.get(name, ABSENT), theirs.get(name, ABSENT), (*path, name))
        if value is not ABSENT:
            fields[name] = value
    return fields


def _is_keyed(items: Any) -> bool:
    if not isinstance(items, list):
        return False
    keys = {item["key"] for item in items if isinstance(item, dict) and isinstance(item.get("key"), str)}
    return len(keys) == len(items)


def _items(before: list[Any], mine: list[Any], theirs: list[Any], path: Path) -> list[Any]:
    old, new, current = ({item["key"]: item for item in items} for items in (before, mine, theirs))
    items = _fields(old, new, current, path)
    if list(new) == [key for key in old | new if key in new]:
        return list(items.values())
    # I changed their order, so mine fill the places that they have in that order.
    in_my_order = iter(key for key in new if key in items)
    return [items[next(in_my_order) if key in new else key] for key in items]

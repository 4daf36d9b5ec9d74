"""Tables drawn as carelessly as an editor allows."""

from math import cos, sin, tau

from skirmish.rules.terrain import Terrain


def random_terrain(rng):
    width, depth = rng.randint(20, 44), rng.randint(16, 32)
    snap = rng.choice([0, 0, 1])  # Whole inches make lines that touch, overlap and run along the edge.

    def place():
        return round(rng.uniform(-1, width + 1), snap), round(rng.uniform(-1, depth + 1), snap)

    def near(spot, reach):
        return tuple(round(part + rng.uniform(-reach, reach), snap) for part in spot)

    def blob(reach):
        (x, y), count = place(), rng.randint(3, 7)
        corners = [(x + reach * cos(tau * n / count), y + reach * sin(tau * n / count)) for n in range(count)]
        return [near(corner, reach * 0.7) for corner in corners]

    def along(start, end, inches):
        length = max(1e-9, ((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2) ** 0.5)
        parts = (0.5 - inches / 2 / length, 0.5 + inches / 2 / length)
        return [tuple(a + (b - a) * part for a, b in zip(start, end, strict=True)) for part in parts]

    things = {name: [] for name in ("areas", "rivers", "crossings", "roads", "buildings", "walls", "gates")}

    def add(name, points, **details):
        things[name].append({"key": f"{name}-{len(things[name])}", "points": points, **details})

    def add_gate(start, end, kind):
        held_by = rng.choice([None, None, "defenders", "attackers"])
        thin = kind == "thin"
        add("gates", along(start, end, 1 if thin else 3), kind="door" if thin else "gate", held_by=held_by, strength=9)

    for _ in range(rng.randint(0, 6)):
        kind = rng.choice(["woods", "hill", "marsh", "field", "rough", "fallow", "clearing"])
        add("areas", blob(rng.uniform(2, 8)), kind=kind)
    if rng.random() < 0.6:
        x, y = rng.uniform(6, width - 6), rng.uniform(4, depth - 4)
        add("rivers", [(x + rng.uniform(-4, 4), 0), (x, y), (x + rng.uniform(-4, 4), depth)], width=rng.choice([1, 3]))
        add("crossings", [(x - 3, y), (x + 3, y)], kind=rng.choice(["bridge", "ford"]), width=rng.choice([1, 3]))
    for _ in range(rng.randint(0, 2)):
        add("roads", [place(), place(), place()], kind=rng.choice(["road", "trail"]))
    for _ in range(rng.randint(0, 5)):
        add("buildings", blob(2), kind=rng.choice(["hut", "house", "tower"]))
    for _ in range(rng.randint(3, 8)):
        kind, start = rng.choice(["thin", "thin", "stone", "stockade"]), place()
        (left, top), (right, bottom) = start, near(start, 9)
        room = [start, (right, top), (right, bottom), (left, bottom), start]
        course = room if rng.random() < 0.5 else [start, near(start, 10), near(start, 10)]
        add("walls", course, kind=kind)
        if rng.random() < 0.8:
            add_gate(*course[:2], kind)
    return Terrain.model_validate({"width": width, "depth": depth, **things})

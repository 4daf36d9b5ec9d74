// The tools that put things on the table: by one drag, or by tapping each corner.

import { distance, least } from "../svg.js";
import { areaOf, boxOf, onTable, outline, simplified, tidy, towards } from "./shapes.js";

const HINTS = {
  area: "Drag it out, or tap each corner.",
  box: "Drag it out, or tap two opposite corners.",
  line: "Drag along its course, or tap each bend.",
  spot: "Tap where it goes.",
};
const BANK = 0.75; // How far a bridge or a ford reaches past the water.

export function drawTool(editor, name) {
  const { fields, view, stage, kinds } = editor;
  const kindKey = () => fields[name].value;
  const kind = () => kinds[kindKey()];
  let taps = [];

  const hint = () => kind().hint || HINTS[kind().form];

  function preview(points, tapped = []) {
    view.draft = points.length ? { ...kind().defaults, kind: kindKey(), points, taps: tapped } : null;
    fields.finish.hidden = fields.abandon.hidden = !tapped.length;
    view.redraw();
  }

  function abandon() {
    taps = [];
    preview([]);
  }

  // A wall joins the corner of another that it nearly meets, or figures would slip through the gap.
  function snapped(point) {
    const corners = ["walls", "gates"].includes(kind().group) ? [...editor.layout.inGroup("walls").flatMap((wall) => wall.points), ...taps] : [];
    const near = least(corners, (corner) => distance(corner, point));
    return near && distance(near, point) < Math.min(editor.reach, 1) ? near : editor.snapped(point);
  }

  function put(points) {
    const { layout } = editor;
    const { group, most, label, form } = kind();
    const [waiting, present] = [layout.find(fields.unplaced.value), layout.inGroup(group)];
    abandon();
    if (form === "area" && areaOf(points) < 0.25) return stage.say(`That is too thin. ${hint()}`);
    let thing = waiting?.kind === kindKey() ? waiting : most === 1 && present[0];
    if (thing) thing.points = points;
    else if (group === "units") return stage.say("Every unit has a place. Choose Select to move one.");
    else if (present.length >= most) return stage.say(`There is room for only ${most} of these.`);
    else thing = layout.add(kindKey(), points, settingsFor(points));
    editor.choose(thing);
    editor.commit();
    stage.say(`${label} added. Select moves and reshapes it.`);
  }

  function settingsFor(points) {
    const { layout } = editor;
    if (kindKey() === "zone") return { side: layout.inGroup("zones").some((zone) => zone.side === "attackers") ? "defenders" : "attackers" };
    if (kindKey() !== "quarter") return {};
    return { compound: layout.under(points[0], 0).some((thing) => thing.kind === "compound") };
  }

  // A gate lies along its wall, and a bridge across its river.
  function putOnHost(point) {
    const found = editor.layout.hostFor(kindKey(), point, editor.reach);
    if (!found) return false;
    const { host, edge, at } = found;
    const length = distance(...edge) || 1;
    const [dx, dy] = towards(...edge).map((part) => part / length);
    if (host.width) {
      const half = host.width / 2 + BANK;
      put([-half, half].map((far) => tidy([at[0] - dy * far, at[1] + dx * far])));
    } else {
      const half = Math.min(kind().size, length) / 2;
      const along = Math.min(Math.max(distance(edge[0], at), half), length - half);
      put([along - half, along + half].map((far) => tidy([edge[0][0] + dx * far, edge[0][1] + dy * far])));
    }
    return true;
  }

  function shapeBetween(from, to) {
    return kind().form === "area" ? outline(kind().look, boxOf([from, to])) : [from, to];
  }

  function finish() {
    const { form, size } = kind();
    if (taps.length === 1 && ["area", "box"].includes(form)) {
      const [[x, y]] = taps;
      put(shapeBetween(...[-size / 2, size / 2].map((half) => onTable([x + half, y + half], editor.layout))));
    } else if (taps.length > 1) {
      put(taps.length === 2 ? shapeBetween(...taps) : taps);
    } else {
      abandon();
    }
  }

  function tap(point, exact = false) {
    const { form, corners } = kind();
    const [at, reach] = [exact ? point : snapped(point), exact ? 0.01 : editor.reach];
    if (form === "spot") return put([onTable(tidy(point), editor.layout)]);
    if (form === "span" && !taps.length && putOnHost(point)) return;
    if (taps.length && distance(taps.at(-1), at) < reach) return finish();
    if (taps.length > 2 && distance(taps[0], at) < reach) {
      if (form === "line") taps.push(taps[0]);
      return finish();
    }
    taps.push(at);
    if (taps.length >= corners) return finish();
    preview(taps, taps);
    stage.say(corners === 2 ? "Now tap the other end." : "Tap the next corner. Tap the last one again to finish.");
  }

  function press(start) {
    const stroke = [snapped(start)];
    const drawn = () => {
      const ends = [stroke[0], snapped(stroke.at(-1))];
      if (kind().form !== "line") return shapeBetween(...ends);
      const course = [ends[0], ...stroke.slice(1, -1).map((point) => onTable(point, editor.layout)), ends[1]];
      let slack = editor.reach / (kind().group === "walls" ? 1.5 : 4);
      while (simplified(course, slack).length > kind().corners) slack *= 2;
      return simplified(course, slack);
    };
    const isDrag = () => !taps.length && kind().form !== "spot" && stroke.some((point) => distance(point, start) > editor.reach);
    return {
      move(point) {
        stroke.push(point);
        if (isDrag()) preview(drawn());
      },
      end() {
        if (!isDrag()) tap(stroke.length > 1 ? stroke.at(-1) : start);
        else if (drawn().some((point) => distance(point, stroke[0]) > 0.25)) put(drawn());
        else abandon();
      },
      cancel: () => preview(taps, taps),
    };
  }

  function refresh() {
    const waiting = editor.layout.things.filter((thing) => thing.kind === kindKey() && !thing.points.length);
    const was = fields.unplaced.value;
    fields.unplaced.replaceChildren(...waiting.map((thing) => new Option(thing.name || "An objective with no name", thing.key, false, thing.key === was)));
    fields.unplaced.closest(".field").hidden = !waiting.length;
    document.getElementById("kind-help").textContent = kind().help;
  }

  return {
    get hint() {
      return hint();
    },
    get drafting() {
      return taps.length > 0;
    },
    press, tap, finish, abandon, refresh,
  };
}

// The tool that places, names and drags cities, settlements and resources.

import { newKey } from "./board.js";
import { addSide, tidy } from "./brushes.js";

const NEW_SIDE = "+";

export function placeTool(editor) {
  const { fields, paints, stage, view } = editor;
  let key = null;
  const chosen = () => editor.board.sites.find((site) => site.key === key);
  const isNamed = (kind) => paints.sites[kind]?.named ?? true;
  // A hex has room for one town and one resource.
  const rival = (hex, kind, but) => editor.board.sitesAt(hex).find((site) => site !== but && isNamed(site.kind) === isNamed(kind));
  const siteAt = (hex) => rival(hex, fields.kind.value) ?? editor.board.sitesAt(hex)[0];

  function choose(site) {
    key = site?.key;
    if (site) fields.siteName.value = site.name;
    refresh();
  }

  function refresh() {
    const { board, sides, sideWord } = editor;
    const site = chosen();
    const { help, label } = paints.sites[fields.kind.value];
    document.getElementById("kind-help").textContent = help && `${label}: ${help}`;
    const listed = board.sites.map((each) => [`${editor.siteName(each)}, ${each.hex}`, each.key]).sort();
    fill(fields.find, [["—", ""], ...listed], site?.key ?? "");
    fields.site.hidden = !site;
    view.chosen = site ? [site.hex] : [];
    view.redraw(false);
    if (!site) return;
    document.getElementById("site-naming").hidden = !isNamed(site.kind);
    if (document.activeElement !== fields.siteName) fields.siteName.value = site.name;
    fields.siteKind.value = site.kind;
    const owners = [["Nobody", ""], ...sides.map((side) => [editor.called(side.key), side.key]), [`A new ${sideWord}`, NEW_SIDE]];
    fill(fields.siteOwner, owners, board.owners.get(site.hex) ?? "");
  }

  function place(hex) {
    const { board, limits } = editor;
    if (!board.isLand(hex)) return stage.say(`${hex} is at sea. Paint some land there first.`);
    if (board.sites.length >= limits.sites) return stage.say(`A map can have at most ${limits.sites} places.`);
    board.sites.push({ key: newKey("site"), kind: fields.kind.value, hex, name: "" });
    choose(board.sites.at(-1));
    editor.commit();
    stage.say(editor.describe(hex));
    offerName();
  }

  // A phone's keyboard would cover the map, so there it waits to be asked for.
  function offerName() {
    if (isNamed(chosen().kind) && matchMedia("(pointer: fine)").matches) fields.siteName.focus({ preventScroll: true });
  }

  function press(start) {
    const site = siteAt(start);
    if (!site) return null;
    const { board } = editor;
    const owner = board.owners.get(start);
    let dragged = false;
    choose(site);
    stage.say(editor.describe(start));
    return {
      enter(hex) {
        dragged = true;
        if (!board.isLand(hex) || rival(hex, site.kind, site)) return;
        site.hex = hex;
        view.chosen = [hex];
      },
      end() {
        if (!dragged) return rival(start, fields.kind.value) ? offerName() : place(start);
        // A town that is moved to unclaimed land stays its owner's.
        if (isNamed(site.kind) && !board.owners.has(site.hex)) board.claim(site.hex, owner);
        stage.say(editor.describe(site.hex));
      },
    };
  }

  function remove(site) {
    if (!site) return;
    editor.board.sites = editor.board.sites.filter((each) => each !== site);
    editor.commit();
    stage.say(`Removed ${editor.siteName(site)} from ${site.hex}.`);
    stage.element.focus({ preventScroll: true });
  }

  fields.siteName.addEventListener("input", () => {
    chosen().name = tidy(fields.siteName.value);
    editor.commit(`name ${key}`);
  });
  fields.siteKind.addEventListener("change", () => {
    const [site, kind] = [chosen(), fields.siteKind.value];
    const other = rival(site.hex, kind, site);
    if (other) return stage.say(`${site.hex} already has ${editor.siteName(other)}.`);
    Object.assign(site, { kind, name: isNamed(kind) ? site.name : "" });
    editor.commit();
  });
  fields.siteOwner.addEventListener("change", ({ target: { value } }) => {
    editor.board.claim(chosen().hex, value === NEW_SIDE ? addSide(editor) : value);
    editor.commit();
    stage.say(editor.describe(chosen().hex));
  });
  fields.find.addEventListener("change", () => {
    choose(editor.board.sites.find((site) => site.key === fields.find.value));
    if (chosen()) editor.goTo([chosen().hex]);
  });
  fields["remove-site"].addEventListener("click", () => remove(chosen()));
  const hint = "Tap the land to put something there. Tap a place to name it, or drag it.";
  return { press, refresh, hint, tap: place, remove: (hex) => remove(siteAt(hex)) };
}

// An open list is left alone unless its options have changed.
function fill(select, options, value) {
  const listed = JSON.stringify(options);
  if (select.dataset.listed !== listed) select.replaceChildren(...options.map((option) => new Option(...option)));
  select.dataset.listed = listed;
  select.value = value;
}

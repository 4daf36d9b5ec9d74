// Two sets of changes to one piece of JSON, put together as scenarios/merging.py does. Where they clash, mine stand.

const isObject = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);
const isKeyed = (value) => Array.isArray(value) && value.every((item) => item?.key);
const byKey = (items) => Object.fromEntries(items.map((item) => [item.key, item]));

export function same(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

export function merged(before, mine, theirs) {
  if (same(mine, before)) return theirs;
  const all = [before, mine, theirs];
  if (all.every(isObject)) {
    const fields = Object.keys({ ...theirs, ...mine }).map((key) => [key, merged(...all.map((each) => each[key]))]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  }
  if (all.every(isKeyed)) return Object.values(merged(...all.map(byKey)));
  if (!all.every(Array.isArray)) return mine;
  const [old, kept, others] = all.map((items) => new Set(items.map((item) => JSON.stringify(item))));
  const items = [...[...others].filter((item) => !old.has(item) || kept.has(item)), ...[...kept].filter((item) => !old.has(item))];
  return [...new Set(items)].map((item) => JSON.parse(item));
}

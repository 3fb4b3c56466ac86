// A family tree, one generation to a column: from grandparents on the left to grandchildren on the right.

const BOX = { width: 176, height: 38, column: 228, row: 46 };

const byAge = (ids) => [...new Set(ids)].sort((a, b) => (people[a].born ?? 0) - (people[b].born ?? 0));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

// Gives each relative a column and a row. The young are placed first, and their elders centred on them.
function placeFamily(person) {
  const places = new Map();
  const put = (id, column, row, word) => places.has(id) || places.set(id, { id, column, row, word });
  const stack = (ids, column, middle, step, word) =>
    ids.forEach((id, index) => put(id, column, middle + (index - (ids.length - 1) / 2) * step, word));

  let next = 0;
  const childRows = byAge(person.children).map((child) => {
    const theirs = byAge(people[child].children);
    const rows = Math.max(1, theirs.length);
    const middle = next + (rows - 1) / 2;
    next += rows;
    put(child, 3, middle, "child");
    stack(theirs, 4, middle, 1, "grandchild");
    return middle;
  });

  const brood = byAge([person.id, ...person.parents.flatMap((parent) => people[parent].children)]);
  const generation = brood.flatMap((id) => (id === person.id ? [id, ...person.spouses] : [id]));
  const ownRow = childRows.length ? mean(childRows) - person.spouses.length / 2 : 0;
  const first = ownRow - generation.indexOf(person.id);
  places.delete(person.id);
  generation.forEach((id, index) => {
    const word = id === person.id ? "" : person.spouses.includes(id) ? "spouse" : "sibling";
    put(id, 2, first + index, word);
  });

  const step = Math.max(1, ...person.parents.map((parent) => people[parent].parents.length));
  stack(person.parents, 1, first + (generation.length - 1) / 2, step, "parent");
  for (const parent of person.parents) {
    stack(people[parent].parents, 0, places.get(parent).row, 1, "grandparent");
  }
  return places;
}

function familyTree(person) {
  const places = placeFamily(person);
  if (places.size === 1) return nothing("No family on record.");
  const all = [...places.values()];
  const least = (key) => Math.min(...all.map((place) => place[key]));
  const [left, top] = [least("column"), least("row")];
  for (const place of all) {
    place.x = 1 + (place.column - left) * BOX.column;
    place.y = 1 + (place.row - top) * BOX.row;
  }
  const width = Math.max(...all.map((place) => place.x)) + BOX.width + 1;
  const height = Math.max(...all.map((place) => place.y)) + BOX.height + 1;
  const lines = all.map((place) => descent(place, places));
  const marriages = person.spouses.map((id) => {
    const [from, to] = [places.get(person.id), places.get(id)];
    return svg("path", { class: "marriage", d: `M${from.x + 24} ${from.y + BOX.height}V${to.y}` });
  });
  const picture = svg("svg", { class: "tree", width, viewBox: `0 0 ${width} ${height}` });
  picture.style.minWidth = `${width * 0.85}px`;
  return html("div", { class: "scroll" }, build(picture, {}, [lines, marriages, all.map(relativeBox)]));
}

// The lines from someone's parents meet, and go on to the child as one.
function descent(child, places) {
  const parents = people[child.id].parents
    .map((id) => places.get(id))
    .filter((place) => place?.column === child.column - 1);
  if (!parents.length) return null;
  const half = BOX.height / 2;
  const [x, y] = [parents[0].x + BOX.width + 14, mean(parents.map((place) => place.y)) + half];
  const bend = (x + child.x) / 2;
  const joins = parents.map((place) => `M${x - 14} ${place.y + half}H${x}V${y}`).join("");
  const end = child.y + half;
  return svg("path", { d: `${joins}M${x} ${y}C${bend} ${y} ${bend} ${end} ${child.x} ${end}` });
}

function relativeBox({ id, x, y, word }) {
  const person = people[id];
  const kind = [word || "self", person.gone ? "dead" : ""].join(" ");
  return svg(
    "a",
    { href: address(id), class: kind, transform: `translate(${x} ${y})` },
    svg("title", {}, person.name),
    svg("rect", { width: BOX.width, height: BOX.height, rx: 6 }),
    svg("text", { x: 10, y: 16, class: "name" }, shortened(person.name, 22)),
    svg("text", { x: 10, y: 30, class: "note" }, shortened([word, brief(person)].filter(Boolean).join(" · "), 30)),
  );
}

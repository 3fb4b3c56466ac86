// A feud: its picture, of the two it is between and those behind each; its card; and its own page.

const FIELD = { width: 360, height: 194, middle: 76, apart: 58 };
const MOST_DOTS = 60;
const FEW_DEEDS = 4;
const FEUD_HINT = "A small dot is someone who has taken that side. An arrow means that one of the two resents the other.";

const feudAddress = (feud) => `#feud=${feud.between.join("-")}`;
const feudTitle = (feud) => [personName(feud.between[0]), " and ", personName(feud.between[1])];
const deedsOf = (feud) => feud.deeds.map((id) => eventById.get(id));
const absence = (person) => (person.dead ? "dead" : person.gone ? "left town" : "");

// The grudges that are held on one side, as [who, toward].
function grudgesOf(feud, side) {
  return [
    ...feud.against[1 - side].map((who) => [who, feud.between[1 - side]]),
    ...feud.others.filter((other) => other.side === side).flatMap((other) => other.by.map((who) => [who, other.who])),
  ];
}
const alliesOf = (feud, side) =>
  [...new Set(grudgesOf(feud, side).map(([who]) => who))].filter((who) => !feud.between.includes(who));

// Dots fill arcs behind their champion, nearest first.
function* seats() {
  for (const [radius, count] of [[30, 6], [46, 10], [62, 14], [78, 15], [94, 15]]) {
    const spread = Math.min(1.25, Math.asin(Math.min(1, 68 / radius)));
    for (let index = 0; index < count; index++) {
      const fromMiddle = (Math.floor(index / 2) + 0.5) * (index % 2 ? 1 : -1);
      const angle = (fromMiddle / (count / 2)) * spread;
      yield [radius * Math.cos(angle), radius * Math.sin(angle)];
    }
  }
}

// The dots are for the pointer. The keyboard reaches the same people by name, on the feud's page.
function feudSide(feud, side) {
  const [champion, enemy] = [feud.between[side], feud.between[1 - side]];
  const outward = side ? 1 : -1;
  const [x, y] = [FIELD.width / 2 + outward * FIELD.apart, FIELD.middle];
  const places = [...seats()];
  const spots = alliesOf(feud, side).slice(0, MOST_DOTS).map((id, index) => [id, x + outward * places[index][0], y + places[index][1]]);
  const dot = (id, cx, cy, r) =>
    svg("a", { href: address(id), tabindex: -1, "aria-hidden": "true" },
      svg("title", {}, people[id].name), svg("circle", { cx, cy, r, class: people[id].gone ? "gone" : "" }));
  const arrowY = feud.against[side].includes(enemy) ? y + outward * 6 : y;
  const tip = x - outward * (2 * FIELD.apart - 19);
  const head = (way) => `M${tip + outward * 8} ${arrowY + way * 5}L${tip} ${arrowY}`;
  const label = { x: FIELD.width / 2 + outward * 90, "text-anchor": "middle" };
  const resenting = feud.against[side].length;
  return svg(
    "g",
    { class: `side-${side}` },
    spots.map(([, cx, cy]) => svg("line", { x1: x, y1: y, x2: cx, y2: cy })),
    feud.against[1 - side].includes(champion) && svg("path", { d: `M${x - outward * 19} ${arrowY}H${tip}${head(1)}${head(-1)}` },
      svg("title", {}, `${people[champion].name} resents ${people[enemy].name}`)),
    spots.map(([id, cx, cy]) => dot(id, cx, cy, 5)),
    dot(champion, x, y, 13),
    svg("a", { href: address(champion) },
      svg("text", { ...label, y: 160, class: "name" }, shortened(people[champion].name, 22))),
    svg("text", { ...label, y: 176, class: "note" }, absence(people[champion]),
      resenting > 0 && [`resented by ${number(resenting)} `, svg("tspan", { x: label.x, dy: 14 }, "in this feud")]),
  );
}

const feudPicture = (feud) => svg("svg", { viewBox: `0 0 ${FIELD.width} ${FIELD.height}` }, feudSide(feud, 0), feudSide(feud, 1));

function othersLine(feud) {
  return [[true, "Wrongly blamed: "], [false, "Also resented over it: "]].map(([framed, words]) => {
    const some = feud.others.filter((other) => other.framed === framed).sort((a, b) => b.by.length - a.by.length);
    const rest = some.length > FEW_DEEDS && `and ${number(some.length - FEW_DEEDS)} more`;
    const named = some.slice(0, FEW_DEEDS).map((other) => [personLink(other.who), ` (by\u00a0${number(other.by.length)})`]);
    return some.length > 0 && html("p", { class: framed ? "others framed" : "others" }, words, joined([...named, rest], ", "));
  });
}

// It opens with the first deed, and says how many it leaves out before the last.
function feudCard(feud) {
  const deeds = deedsOf(feud);
  const between = html("li", { class: "gap" }, html("a", { href: feudAddress(feud), tabindex: -1 }, `${number(deeds.length - 3)} more deeds`));
  const rows = deeds.length > FEW_DEEDS ? [briefRow(deeds[0]), between, deeds.slice(-2).map(briefRow)] : deeds.map(briefRow);
  return html("figure", { class: "card feud" },
    html("h3", {}, html("a", { href: feudAddress(feud) }, feudTitle(feud))), feudPicture(feud), othersLine(feud),
    deeds.length ? eventList(rows) : nothing("No deed lies behind it."));
}

function feudCards(feuds, size) {
  if (!feuds.length) return nothing("Nobody holds a grudge.");
  return paged(html("div", { class: "cards" }), feuds, feudCard, size, 24);
}

function personalFeuds(person) {
  const own = town.feuds.filter((feud) => feud.between.includes(person.id) || feud.others.some((other) => other.who === person.id));
  const joinedIn = town.feuds.flatMap((feud) =>
    [0, 1].filter((side) => alliesOf(feud, side).includes(person.id)).map((side) => [feud, side]));
  const row = ([feud, side]) =>
    html("li", {}, html("a", { href: feudAddress(feud) }, "With ", personName(feud.between[side]), " against ", personName(feud.between[1 - side])));
  return own.length + joinedIn.length > 0 && html("section", { id: "their-feuds", class: "stack" },
    own.length > 0 && html("div", {}, heading("Their feuds", number(own.length)), feudCards(own, 3)),
    joinedIn.length > 0 && card({ class: "ranking" }, heading("Sides that they have taken", number(joinedIn.length)), paged(html("ul", {}), joinedIn, row, FEW_DEEDS, PAGE)));
}

// What one person is to another. The dead have no links, so their closest family comes from the tree.
function tiesOf(who, other) {
  const [one, two] = [people[who], people[other]];
  const family = {
    parent: two.parents.includes(who),
    child: one.parents.includes(other),
    spouse: one.spouses.includes(other),
    sibling: who !== other && one.parents.some((parent) => two.parents.includes(parent)),
  };
  const links = opinionsHeld(who).find((each) => each.toward === other)?.links;
  return links?.length ? links : Object.keys(family).filter((word) => family[word]);
}

// A grudge, with those of its reasons that are deeds of this feud.
function grudgeRow(feud, side, [who, toward]) {
  const view = opinionsHeld(who).find((each) => each.toward === toward);
  const own = view.elements.filter((index) => [feud.deeds, feud.aftermath].some((ids) => ids.includes(town.elements[index][4])));
  const reasons = own.length ? own : view.elements;
  const rest = Number((view.valence - reasons.reduce((sum, index) => sum + town.elements[index][0], 0)).toFixed(2));
  const ties = tiesOf(who, feud.between[side]);
  return html("li", { class: "opinion" },
    html("div", {},
      html("span", { class: "who" }, personLink(who), " ", note(ties.length > 0 && `${ties.map(spaced).join(", ")} · `, "resents ", personName(toward))),
      html("b", { class: mood(view.valence) }, signed(view.valence))),
    html("ul", {}, reasons.map(reasonRow),
      rest !== 0 && html("li", {}, html("span", { class: `delta ${mood(rest)}` }, signed(rest)), note("for other reasons"))));
}

function sideCard(feud, side) {
  const [champion, enemy] = [feud.between[side], feud.between[1 - side]];
  const grudges = grudgesOf(feud, side).sort((a, b) => (b[0] === champion) - (a[0] === champion));
  const own = opinionsHeld(champion).find((each) => each.toward === enemy);
  const feeling = people[champion].gone ? [people[champion].dead ? " is dead." : " has left town."]
    : feud.against[1 - side].includes(champion) ? [" resents ", personName(enemy), "."]
    : people[enemy].gone ? [" is still in town."]
    : [" does not resent ", personName(enemy), own ? ` (${signed(own.valence)}).` : "."];
  const count = !people[champion].gone && ` Resented by ${number(feud.against[side].length)} in this feud, and by ${number(feud.in_all[side])} in the whole town.`;
  return card({ class: `side side-${side}` },
    heading([personName(champion), "’s side"], counted(new Set(grudges.map(([who]) => who)).size, "person", "people")),
    html("p", { class: "stance" }, personLink(champion), feeling, count),
    paged(html("ul", {}), grudges, (grudge) => grudgeRow(feud, side, grudge), PAGE));
}

function deedRow(event) {
  const row = eventRow(event);
  const victim = event.cast[1];
  const wronged = town.wrongs.includes(event.action) && typeof victim === "number";
  const word = town.harms.includes(event.action) ? "victim " : "done to ";
  return build(row, {}, [wronged && html("span", { class: "victim" }, note(word), personLink(victim))]);
}

function feudView(text) {
  const wanted = text.split("-").map(Number).sort((a, b) => a - b).join("-");
  const feud = town.feuds.find((each) => each.between.join("-") === wanted);
  if (!feud) return [html("h1", {}, "Feud"), nothing("There is no feud between those two. ", html("a", { href: "#feuds" }, "See all feuds"))];
  const deeds = deedsOf(feud);
  const direct = deeds.find((deed) => feud.between.every((id) => deed.cast.slice(0, 2).includes(id)));
  const span = deeds.length > 1 && `day ${number(deeds[0].day)} to day ${number(deeds.at(-1).day)}`;
  return [
    html("h1", {}, "The feud of ", feudTitle(feud)),
    html("div", { class: "cards pairs" },
      card({ id: "origin" }, heading("How it began"),
        deeds.length ? eventList(eventRow(deeds[0])) : nothing("No deed lies behind it. The reasons are below."),
        direct && direct !== deeds[0] && [html("h3", {}, "The first deed between the two"), eventList(eventRow(direct))],
        deeds.length > 0 && noChronicle()),
      html("figure", { class: "card feud" }, feudPicture(feud), othersLine(feud), html("figcaption", { class: "note" }, FEUD_HINT))),
    deeds.length > 0 && card({ id: "deeds" }, heading("Every deed", joined([number(deeds.length), span], ", from ")), paged(eventList(), deeds, deedRow, PAGE)),
    html("div", { class: "cards wide" }, sideCard(feud, 0), sideCard(feud, 1)),
  ];
}

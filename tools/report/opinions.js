// Opinions, with their reasons.

const FULL_BAR = 60;

function opinion(who, [toward, valence, links, favours, ...elements]) {
  return { who, toward, valence, links: town.links[links], favours, elements };
}
const opinionsHeld = (id) => town.opinions[id].map((row) => opinion(id, row));

function opinionsAbout(id) {
  const found = [];
  town.opinions.forEach((rows, who) => {
    const row = people[who].gone ? null : rows.find((each) => each[0] === id);
    if (row) found.push(opinion(who, row));
  });
  return found;
}

function reasonRow(index) {
  const [delta, expires, sentences, values, event] = town.elements[index];
  const [reason, says] = town.sentences[sentences].map((pieces) => sentence(pieces, values));
  const expiry = expires === null
    ? html("span", { class: "expiry" }, "for good")
    : html("span", { class: "expiry", title: `Gone on day ${number(expires)}` }, `${counted(expires - town.day, "day")} left`);
  return html(
    "li", {},
    html("span", { class: `delta ${mood(delta)}` }, signed(delta)),
    html("span", {}, html("span", { class: "reason" }, reason), says.length > 0 && html("q", {}, says), event && [" ", dayLink(eventById.get(event))]),
    expiry,
  );
}

function valenceBar(valence) {
  const bar = html("i", { class: mood(valence) });
  bar.style.width = `${50 * Math.min(1, Math.abs(valence) / FULL_BAR)}%`;
  return html("span", { class: "bar" }, bar);
}

// A link says what the holder of an opinion is to the other, so the other's own link describes them.
function opinionRow(view, other) {
  const back = other === view.who ? view : opinionsHeld(other).find((each) => each.toward === view.who);
  const words = back?.links.length ? back.links : view.links.length ? ["known"] : ["never met"];
  const notes = [...words.map(spaced), people[other].gone && (people[other].dead ? "dead" : "left town"), view.favours && `${counted(view.favours, "favour")} owed`];
  return html(
    "li", { class: "opinion" },
    html("div", {},
      html("span", { class: "who" }, personLink(other), " ", note(notes.filter(Boolean).join(", "))),
      valenceBar(view.valence),
      html("b", { class: mood(view.valence) }, signed(view.valence))),
    html("ul", {}, view.elements.map(reasonRow)),
  );
}

// Grudges first, the worst at the top; then everyone else, the best loved first.
function opinionList(id, title, opinions, other) {
  const rank = ({ valence }) => (valence < 0 ? 0 : 1);
  opinions.sort((a, b) => rank(a) - rank(b) || Math.abs(b.valence) - Math.abs(a.valence));
  const rows = opinions.length
    ? paged(html("ul", {}), opinions, (view) => opinionRow(view, view[other]), PAGE)
    : nothing("None.");
  return card({ id }, heading(title, number(opinions.length)), rows);
}

function standing(title, sign) {
  const totals = (town.totals ??= opinionTotals());
  const top = people
    .filter((person) => !person.gone && totals[person.id] * sign > 0)
    .sort((a, b) => sign * (totals[b.id] - totals[a.id]))
    .slice(0, 6);
  const rows = top.map(({ id }) =>
    html("li", {}, html("span", { class: "who" }, personLink(id), " ", note(brief(people[id]))),
      html("b", { class: mood(sign) }, signed(Math.round(totals[id])))));
  return card({ class: "ranking" }, heading(title, "sum of all opinions of them"), rows.length ? html("ul", {}, rows) : nothing("Nobody."));
}

function opinionTotals() {
  const totals = people.map(() => 0);
  town.opinions.forEach((rows, who) => {
    if (!people[who].gone) for (const [toward, valence] of rows) totals[toward] += valence;
  });
  return totals;
}

// The rows that rules and the game have written, and those who have left town.

const stateRows = town.state.map(([name, about, words, deeds, ...entries]) => ({ name, people: about, words, deeds, entries }));

const spelt = (pieces) => pieces.map((piece) => (typeof piece === "string" ? piece : personLink(piece)));

// A row of `believes(Who, Deed, Culprit)` in plain words. Any other reads as it is typed.
function rowTitle(row) {
  const [, who, , deed, , culprit, ...rest] = row.words;
  if (row.name !== "believes" || rest.length !== 1 || !row.deeds.length) return row.words;
  if (culprit === "nobody") return [who, " knows of event ", deed, ", but not who did it"];
  return culprit === who ? [who, " knows that event ", deed, " was their own doing"] : [who, " blames ", culprit, " for event ", deed];
}

// What an event's number stands for, with a link if the page holds the event.
function namedEvent([id, day, words]) {
  const event = eventById.get(id);
  return html("li", { class: "named" }, `Event ${id}, `, event ? [dayLink(event), ": ", eventText(event)] : [`Day ${number(day)}: `, spelt(words)]);
}

function stateRow(row) {
  const entry = ([words, reason]) => html("li", {}, spelt(words), reason && html("q", {}, reason));
  return html("li", { class: "row" }, html("b", {}, spelt(rowTitle(row))), html("ul", {}, row.deeds.map(namedEvent), row.entries.map(entry)));
}

function stateCard(title, rows, size) {
  return card({ class: "state" }, heading(title, number(rows.length)), paged(html("ul", {}), rows, stateRow, size));
}

// With no name, a card for each.
function stateView(wanted) {
  const names = [...new Set(stateRows.map((row) => row.name))].filter((name) => !wanted || name === wanted);
  const cardOf = (name) =>
    stateCard(spaced(name), stateRows.filter((row) => row.name === name), wanted ? PAGE : FEW_ROWS);
  return [html("h1", {}, "State"), names.length ? names.map(cardOf) : nothing("There are no rows.")];
}

function townStateCards() {
  const rows = stateRows.filter((row) => !row.people.length);
  const away = people.filter((person) => "away" in person).sort((a, b) => b.away - a.away);
  const departure = (person) =>
    html("li", {}, html("span", { class: "who" }, personLink(person.id)), note(`day ${number(person.away)}`));
  return [
    rows.length > 0 && stateCard("State of the town", rows, FEW_ROWS),
    away.length > 0 && card({ class: "ranking", id: "away" },
      heading("Left town", number(away.length)),
      paged(html("ul", {}), away, departure, FEW_ROWS)),
  ];
}

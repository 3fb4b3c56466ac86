// The views, and the URL fragment that chooses among them.

const PAGE = 100;
const FULL_BAR = 60;
const search = document.getElementById("search");
const townTitle = document.title;
const FEUD_HINT = "Each small dot is someone who has taken that side. An arrow points at whom they resent.";

function sentence(pieces, values) {
  return pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    return typeof values[piece] === "string" ? values[piece] : personLink(values[piece]);
  });
}

function reasonRow(index) {
  const [delta, expires, sentences, values] = town.elements[index];
  const [reason, says] = town.sentences[sentences].map((pieces) => sentence(pieces, values));
  const expiry = expires === null
    ? html("span", { class: "expiry" }, "for good")
    : html("span", { class: "expiry", title: `Gone on day ${number(expires)}` }, `${counted(expires - town.day, "day")} left`);
  return html(
    "li", {},
    html("span", { class: `delta ${mood(delta)}` }, signed(delta)),
    html("span", {}, html("span", { class: "reason" }, reason), says.length > 0 && html("q", {}, says)),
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
      html("span", { class: "who" }, personLink(other), html("span", { class: "note" }, notes.filter(Boolean).join(", "))),
      valenceBar(view.valence),
      html("b", { class: mood(view.valence) }, signed(view.valence))),
    html("ul", {}, view.elements.map(reasonRow)),
  );
}

// Grudges first, the worst at the top; then everyone else, the best loved first.
function opinionList(id, heading, opinions, other) {
  const rank = ({ valence }) => (valence < 0 ? 0 : 1);
  opinions.sort((a, b) => rank(a) - rank(b) || Math.abs(b.valence) - Math.abs(a.valence));
  const rows = opinions.length
    ? paged(html("ul", {}), opinions, (view) => opinionRow(view, view[other]), PAGE)
    : html("p", { class: "empty" }, "None.");
  return html("section", { class: "card", id }, html("h2", {}, heading, html("small", {}, number(opinions.length))), rows);
}

function personView(person) {
  const cash = person.cash?.toLocaleString("en", { minimumFractionDigits: 2 });
  const left = "away" in person && `gone since day ${number(person.away)}`;
  const facts = [brief(person), left, person.gender, person.background, cash && `${cash} in cash`, `#${person.number ?? person.id}`];
  const traits = person.traits.map((trait) =>
    html("a", { class: "trait", href: `#trait=${encodeURIComponent(trait)}` }, spaced(trait)));
  const feuds = town.feuds.filter((feud) => feud.between.includes(person.id));
  const rows = stateRows.filter((row) => row.people.includes(person.id));
  return [
    html("div", { class: "person" },
      html("h1", {}, person.name), html("p", {}, facts.filter(Boolean).join(" · ")), html("p", {}, traits)),
    rows.length > 0 && stateCard("State", rows, FEW_ROWS),
    html("section", { class: "card" }, html("h2", {}, "Family"), familyTree(person)),
    html("div", { class: "cards wide" },
      opinionList("held", "What they think of others", person.dead ? [] : opinionsHeld(person.id), "toward"),
      opinionList("about", "What others think of them", opinionsAbout(person.id), "who")),
    feuds.length > 0 && html("section", {}, html("h2", {}, "Their feuds"), feudCards(feuds, 6)),
  ];
}

function listView(found, what) {
  const ordered = [...found].sort((a, b) => a.gone + a.dead - b.gone - b.dead);
  const row = (person) =>
    html("a", { class: "card found", href: address(person.id) },
      html("b", {}, person.name),
      html("span", {}, brief(person)),
      html("span", { class: "note" }, person.traits.map(spaced).join(", ")));
  const dead = found.filter((person) => person.dead).length;
  const away = found.filter((person) => person.gone).length - dead;
  const count = [counted(found.length - dead - away, "person", "people"), away && `${number(away)} away`, dead && `and ${number(dead)} dead`];
  return [
    html("h1", {}, what, html("small", {}, count.filter(Boolean).join(", "))),
    found.length ? paged(html("div", { class: "cards narrow" }), ordered, row, PAGE) : html("p", { class: "empty" }, "Nobody matches."),
  ];
}

function matching(text) {
  const words = folded(text).split(/\s+/).filter(Boolean);
  return people.filter((person) => {
    person.words ??= folded([person.name, person.role, person.background, ...person.traits].join(" "));
    return words.every((word) => (/^#\d+$/.test(word) ? word === `#${person.number ?? person.id}` : person.words.includes(word)));
  });
}

// An id, or a full name. The living come before the dead.
function named(text) {
  if (/^\d+$/.test(text) && people[Number(text)]) return [people[Number(text)]];
  const wanted = folded(text).trim();
  const found = people.filter((person) => folded(person.name) === wanted);
  return found.some((person) => !person.dead) ? found.filter((person) => !person.dead) : found;
}

function viewOf(kind, text) {
  switch (kind) {
    case "person": {
      const found = named(text);
      if (found.length !== 1) return listView(found, text);
      document.title = `${found[0].name} · ${townTitle}`;
      return personView(found[0]);
    }
    case "find":
      return listView(matching(text), text.trim() ? `“${text.trim()}”` : "Everyone");
    case "role":
      return listView(people.filter((person) => person.role === text), spaced(text));
    case "trait":
      return listView(people.filter((person) => person.traits.includes(text)), spaced(text));
    case "state":
      return stateView(text);
    case "feuds":
      return [html("h1", {}, "Feuds", html("small", {}, FEUD_HINT)), feudCards(town.feuds, 24)];
  }
}

function show() {
  const [kind, text] = [...new URLSearchParams(location.hash.slice(1))][0] ?? [];
  document.title = townTitle;
  const content = viewOf(kind, text);
  const view = document.getElementById("view");
  view.replaceChildren();
  build(view, {}, [content]);
  view.hidden = !content;
  document.getElementById("overview").hidden = Boolean(content);
  search.value = kind === "find" ? text : "";
  view.querySelector(".tree .self")?.scrollIntoView({ inline: "center" });
  scrollTo(0, 0);
}

function standing(heading, totals, sign) {
  const top = people
    .filter((person) => !person.gone && totals[person.id] * sign > 0)
    .sort((a, b) => sign * (totals[b.id] - totals[a.id]))
    .slice(0, 6);
  const rows = top.map(({ id }) =>
    html("li", {}, html("span", { class: "who" }, personLink(id), html("span", { class: "note" }, brief(people[id]))),
      html("b", { class: mood(sign) }, signed(Math.round(totals[id])))));
  return html("section", { class: "card ranking" },
    html("h2", {}, heading, html("small", {}, "sum of all opinions of them")),
    rows.length ? html("ul", {}, rows) : html("p", { class: "empty" }, "Nobody."));
}

function start() {
  const totals = people.map(() => 0);
  town.opinions.forEach((rows, who) => {
    if (!people[who].gone) for (const [toward, valence] of rows) totals[toward] += valence;
  });
  const cards = townStateCards().filter(Boolean);
  build(document.getElementById("town-state"), {}, cards).hidden = !cards.length;
  document.getElementById("state-link").hidden = !stateRows.length;
  document.getElementById("standing").append(standing("Best loved", totals, 1), standing("Most disliked", totals, -1));
  build(document.getElementById("worst-feuds"), {}, [
    html("h2", {}, "The bitterest feuds", html("small", {}, FEUD_HINT, " ", html("a", { href: "#feuds" }, "See all"))),
    feudCards(town.feuds.slice(0, 3), 3),
  ]);
  const player = people.find((person) => person.player);
  if (player) Object.assign(document.getElementById("player"), { href: address(player.id), hidden: false });

  // One search is one entry in the browser's history, however many keys it takes.
  search.oninput = () => {
    const fragment = `#find=${encodeURIComponent(search.value)}`;
    history[location.hash.startsWith("#find=") ? "replaceState" : "pushState"](null, "", fragment);
    show();
  };
  search.onkeydown = (event) => {
    if (event.key === "Enter") document.querySelector(".found")?.click();
  };
  addEventListener("hashchange", show);
  show();
}

start();

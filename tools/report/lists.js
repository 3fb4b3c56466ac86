// Finding people: by name, role or trait.

const wordsOf = (text) => folded(text).split(/\s+/).filter(Boolean);
// So that `hot_headed` is also "Hot-headed", "hot headed" and "hotheaded".
const squeezed = (text) => wordsOf(text).join("");

const traitLink = (trait, count) =>
  html("a", { class: "trait", href: `#trait=${encodeURIComponent(trait)}` }, spaced(trait), count && html("small", {}, number(count)));
const traitCounts = () => (town.traits ??= tally(people.flatMap((person) => (person.gone ? [] : person.traits))));

function listView(found, what, above) {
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
    html("h1", {}, html("span", {}, what), html("small", {}, count.filter(Boolean).join(", "))),
    above,
    found.length ? paged(html("div", { class: "cards narrow" }), ordered, row, PAGE) : nothing("Nobody matches."),
  ];
}

function matching(text) {
  const words = wordsOf(text);
  return people.filter((person) => {
    person.words ??= [folded(person.name), ...[person.role ?? "", person.background ?? "", ...person.traits].map(squeezed)].join(" ");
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

function searchView(text) {
  const wanted = squeezed(text);
  const traits = wanted.length > 2 ? traitCounts().filter(([trait]) => squeezed(trait).includes(wanted)) : [];
  const above = traits.length > 0 && html("p", { class: "chips" }, note("Traits"), traits.map((each) => traitLink(...each)));
  return listView(matching(text), text.trim() ? `“${text.trim()}”` : "Everyone", above);
}

// Everyone with a role or trait, however it is typed. A word that is spelt exactly so comes first.
function holdersView(text, wordsFor) {
  const all = [...new Set(people.flatMap(wordsFor))];
  const word = all.includes(text) ? text : all.find((each) => squeezed(each) === squeezed(text));
  return listView(people.filter((person) => wordsFor(person).includes(word)), spaced(word ?? text));
}

function traitsView() {
  const counts = [...traitCounts()].sort(([a], [b]) => a.localeCompare(b, "en"));
  const most = traitCounts()[0]?.[1];
  const row = ([trait, count]) =>
    html("li", {},
      html("a", { href: `#trait=${encodeURIComponent(trait)}` }, spaced(trait)),
      html("span", {}, html("i", { style: `width: ${(70 * count) / most}%` }), number(count)));
  return [
    html("h1", {}, "Traits", html("small", {}, "and how many in town have each")),
    counts.length ? card({}, html("ul", { class: "traits" }, counts.map(row))) : nothing("Nobody has any."),
  ];
}

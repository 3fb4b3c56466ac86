// The front page, a person's page, and the URL fragment that chooses among all the views.

const search = document.getElementById("search");
const townTitle = document.title;
// What the present view must do once it is laid out, and again whenever the window changes size.
let afterDrawing = [];

function personView(person) {
  const cash = person.cash?.toLocaleString("en", { minimumFractionDigits: 2 });
  const left = "away" in person && `gone since day ${number(person.away)}`;
  const facts = [brief(person), left, person.gender, person.background, cash && `${cash} in cash`, `#${person.number ?? person.id}`];
  const rows = stateRows.filter((row) => row.people.includes(person.id));
  const parts = [
    ["", person.dead && deathCard(person)],
    ["Feuds", personalFeuds(person)],
    ["Life", lifeCard(person)],
    ["Stories", storySection("Their stories", stories.filter((story) => story.events.some((event) => event.cast.includes(person.id))))],
    ["Family", card({}, heading("Family"), familyTree(person))],
    ["Opinions", html("div", { class: "cards wide" },
      opinionList("held", "What they think of others", person.dead ? [] : opinionsHeld(person.id), "toward"),
      opinionList("about", "What others think of them", opinionsAbout(person.id), "who"))],
    ["State", rows.length > 0 && stateCard("State", rows, FEW_ROWS)],
  ].filter(([, part]) => part);
  return [
    html("div", { class: "person" },
      html("h1", {}, person.name), html("p", {}, facts.filter(Boolean).join(" · ")),
      html("p", { class: "chips" }, person.traits.map((trait) => traitLink(trait)))),
    html("p", { class: "jumps" }, parts.map(([name, part]) => name && jump(name, part))),
    parts.map(([, part]) => part),
  ];
}

// A button, because the fragment is taken.
function jump(name, part) {
  const button = html("button", {}, name);
  button.onclick = () => {
    build(part, { tabindex: -1 }, []).focus({ preventScroll: true });
    part.scrollIntoView();
  };
  return button;
}

function viewOf(fragment) {
  const [kind, text] = [...fragment][0] ?? [];
  switch (kind) {
    case "person": {
      const found = named(text);
      return found.length === 1 ? personView(found[0]) : listView(found, text);
    }
    case "find": return searchView(text);
    case "role": return holdersView(text, (person) => (person.role ? [person.role] : []));
    case "trait": return text ? holdersView(text, (person) => person.traits) : traitsView();
    case "traits": return traitsView();
    case "state": return stateView(text);
    case "timeline": return timelineView(fragment);
    case "event": return eventView(text);
    case "stories": return storiesView(text);
    case "feud": return feudView(text);
    case "feuds": return [html("h1", {}, "Feuds", html("small", {}, FEUD_HINT)), feudCards(town.feuds, 24)];
  }
}

function refill(id, ...children) {
  const node = document.getElementById(id);
  node.replaceChildren();
  build(node, {}, children).hidden = !node.hasChildNodes();
  return node;
}

function drawFrontPage() {
  refill("headlines", headlineCards());
  refill("worst-feuds",
    heading("The bitterest feuds", FEUD_HINT, " ", html("a", { href: "#feuds" }, "See all")), feudCards(town.feuds.slice(0, 3), 3));
  refill("town-state", townStateCards());
  refill("standing", standing("Best loved", 1), standing("Most disliked", -1));
}

function draw() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  afterDrawing = [];
  const view = refill("view", viewOf(fragment));
  document.getElementById("overview").hidden = !view.hidden;
  if (view.hidden) drawFrontPage();
  const title = [...(view.querySelector("h1")?.childNodes ?? [])].filter((node) => node.nodeName !== "SMALL");
  document.title = joined([title.map((node) => node.textContent).join(""), townTitle], " · ").join("");
  search.value = fragment.get("find") ?? "";
  afterDrawing.forEach((task) => task());
}

// The keyboard goes on from the top of a new view, or from where it was in an old one.
function arrive(navigation) {
  beginVisit();
  draw();
  if (navigation) document.querySelector("main:not([hidden])").focus({ preventScroll: true });
  resumeVisit();
}

function start() {
  document.getElementById("state-link").hidden = !stateRows.length;
  document.getElementById("stories-link").hidden = !town.chronicled && !stories.length;
  document.getElementById("traits-link").hidden = !people.some((person) => person.traits.length);
  const player = people.find((person) => person.player);
  if (player) Object.assign(document.getElementById("player"), { href: address(player.id), hidden: false });
  readMarketCharts();

  // One search is one entry in the browser's history, however many keys it takes.
  search.oninput = () => {
    const fragment = `#find=${encodeURIComponent(search.value)}`;
    if (location.hash.startsWith("#find=")) {
      amendVisit(fragment);
    } else {
      saveVisit();
      history.pushState(null, "", fragment);
      beginVisit();
    }
    draw();
    scrollTo(0, 0);
  };
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    document.querySelector(".found")?.click();
  };
  addEventListener("popstate", arrive);
  addEventListener("resize", () => afterDrawing.forEach((task) => task()));
  followVisits();
  arrive();
}

start();

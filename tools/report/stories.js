// The stories that the rules have found, the most unusual first.

const FEW_STORIES = 4;
const NEWS = { rows: 8, days: 30 };
const stories = town.stories.map(([kind, day, words, cast, ids]) =>
  ({ kind, day, words, cast, events: ids.map((id) => eventById.get(id)) }));

const storiesAddress = (kind) => `#stories=${encodeURIComponent(kind)}`;
const storyKind = (story) => html("a", { class: "kind", href: storiesAddress(story.kind) }, spaced(story.kind));
const storyText = (story) => html("p", { class: "tale" }, sentence(story.words, story.cast));

function storyCard(story) {
  return html("article", { class: "card story" }, storyKind(story), storyText(story), eventList(story.events.map(briefRow)));
}

function storySection(title, some) {
  return some.length > 0 && html("section", { id: "told" },
    heading(title, number(some.length)), paged(html("div", { class: "cards pairs" }), some, storyCard, FEW_STORIES, 24));
}

function storiesView(text) {
  const kinds = tally(stories.map((story) => story.kind)).reverse();
  const wanted = kinds.find(([kind]) => squeezed(kind) === squeezed(text))?.[0] ?? text;
  const found = stories.filter((story) => !wanted || story.kind === wanted);
  const chip = ([kind, count]) =>
    html("a", { class: "chip", href: storiesAddress(kind), "aria-current": kind === wanted }, spaced(kind) || "all", html("small", {}, number(count)));
  return [
    html("h1", {}, "Stories", html("small", {}, "the most unusual first")),
    stories.length > 0 && html("p", { class: "chips" }, [["", stories.length], ...kinds].map(chip)),
    found.length ? paged(html("div", { class: "cards pairs" }), found, storyCard, 24) : nothing("There are none."),
    noChronicle(),
  ];
}

// For the front page: the most unusual story of each kind, the newest event, and the weightiest of the other recent ones.
function headlineCards() {
  const kinds = new Set();
  const best = stories.filter((story) => !kinds.has(story.kind) && kinds.add(story.kind)).slice(0, FEW_STORIES);
  const recent = notable.filter((event, index) => event.day > town.day - NEWS.days || index >= notable.length - 2 * NEWS.rows);
  const [newest, ...earlier] = [...recent].reverse();
  const weightiest = earlier.sort((a, b) => b.weight - a.weight).slice(0, NEWS.rows - 1);
  const latest = newest ? [newest, ...weightiest.sort((a, b) => b.id - a.id)] : [];
  const chosen = latest.length < recent.length && `The newest, and the weightiest of the last ${number(recent.length)}. `;
  const story = (each) => html("li", { class: "story" },
    storyKind(each), each.events.length > 0 && [" ", dayLink(each.events.at(-1))], storyText(each));
  return [
    best.length > 0 && card({ id: "best-stories" },
      heading("Stories", html("a", { href: storiesAddress("") }, `See all ${number(stories.length)}`)), html("ul", {}, best.map(story))),
    latest.length > 0 && card({ id: "news" },
      heading("Lately", chosen, html("a", { href: "#timeline" }, "See the timeline")), eventList(latest.map(briefRow))),
  ];
}

// The events that the page holds, and a person's life.

const events = town.events.map(([id, day, kind, causes, ...cast]) => {
  const [action, weight, secret, words] = town.kinds[kind];
  return { id, day, action, weight, secret, words, causes, cast, consequences: [] };
});
const eventById = new Map(events.map((event) => [event.id, event]));
for (const event of events) {
  for (const cause of event.causes) eventById.get(cause).consequences.push(event.id);
}
// The minor ones are here only because a feud needs them.
const minor = new Set(town.minor);
const notable = events.filter((event) => !minor.has(event.id));

const WEIGHTY = 7;
const LIFE_ROWS = 20;
const eventAddress = (event) => `#event=${event.id}`;
const dayLink = (event) => html("a", { class: "day", href: eventAddress(event) }, `Day ${number(event.day)}`);

function eventText(event) {
  if (event.words) return sentence(event.words, event.cast);
  const parties = [0, 1].filter((place) => event.cast[place] !== null).map((place) => sentence([place], event.cast));
  return [capitalised(spaced(event.action)), parties.length > 0 && ": ", joined(parties, " → ")];
}

function eventMarks(event) {
  const links = [[event.causes, "cause"], [event.consequences, "consequence"]]
    .filter(([ids]) => ids.length).map(([ids, word]) => counted(ids.length, word));
  return [
    event.secret && [" ", html("span", { class: "tag" }, "secret")],
    links.length > 0 && [" ", html("a", { class: "note whole", href: eventAddress(event), tabindex: -1 }, links.join(", "))],
  ];
}

// The date is the link to an event's own page. `aside` goes under it.
function eventRow(event, { aside, marks = true } = {}) {
  return html("li", { class: event.weight >= WEIGHTY ? "event weighty" : "event", "data-event": event.id },
    html("span", { class: "when" }, dayLink(event), aside && [" ", note(aside)]),
    html("span", {}, html("span", { class: "what" }, eventText(event)), marks && eventMarks(event)));
}
const briefRow = (event) => eventRow(event, { marks: false });
const eventList = (...rows) => html("ol", { class: "events" }, rows);

function noChronicle() {
  return !town.chronicled && html("p", { class: "note forgetful" },
    "This save has no chronicle, so these are only the events that it still remembers. To keep one, include ",
    html("code", {}, "<core/chronicle>"), " in its rules.");
}

const lifeOf = (person) => notable.filter((event) => event.cast.includes(person.id));
const ownEvent = (person, life, action) => life.findLast((event) => event.action === action && event.cast[0] === person.id);

function lifeCard(person) {
  const life = lifeOf(person);
  const age = (day) => "born" in person && day <= (person.died ?? day) && `age ${Math.floor((day - person.born) / YEAR)}`;
  const undated = (when, ...what) =>
    html("li", { class: "event" }, html("span", { class: "when" }, note(when)), html("span", { class: "what" }, what));
  const rows = life.map((event) => [event.day, () => eventRow(event, { aside: age(event.day) })]);
  if ("born" in person && !ownEvent(person, life, "birth")) {
    const parents = person.parents.length > 0 && [" to ", joined(person.parents.map((id) => personLink(id)), " and ")];
    rows.unshift([person.born, () => undated(dated(person.born), "Born", parents)]);
  }
  if (person.dead && !ownEvent(person, life, "death")) rows.push([person.died, () => undated(dated(person.died), "Died")]);
  rows.sort((a, b) => a[0] - b[0]);
  return card({ id: "life" },
    heading("Life", counted(life.length, "event")),
    rows.length ? paged(eventList(), rows, ([, draw]) => draw(), LIFE_ROWS, PAGE) : nothing("Nothing is on record."),
    noChronicle());
}

// Play starts on day 0.
function dated(day) {
  if (day >= 0) return `Day ${number(day)}`;
  return `${-day < YEAR ? counted(-day, "day") : counted(Math.floor(-day / YEAR), "year")} before day 0`;
}

function deathCard(person) {
  const death = ownEvent(person, lifeOf(person), "death");
  const causes = death?.causes.map((id) => eventById.get(id)) ?? [];
  const when = person.died < 0 ? dated(person.died) : `on day ${number(person.died)}`;
  return card({ id: "death" },
    heading(`Died ${when}`, causes.length > 0 && html("a", { href: eventAddress(death) }, "What led to it")),
    death ? html("p", { class: "tale" }, eventText(death))
      : nothing(person.died < 0 ? "That was before the town's record begins." : "The save does not hold the cause."),
    eventList(causes.map((event) => eventRow(event))));
}

// The town's timeline: how much happened when, and the events themselves, narrowed by the fragment.

const MOST_BARS = 60;
const BAR_DAYS = [1, 2, 5, 10, 30, 73, YEAR, 2 * YEAR, 5 * YEAR, 10 * YEAR];
const FILTERS = ["action", "weight", "from", "to", "order"];

function timelineAddress(filters) {
  const set = FILTERS.filter((name) => filters[name] !== "").map((name) => [name, filters[name]]);
  return ["#timeline", ...(set.length ? [new URLSearchParams(set)] : [])].join("&");
}

function timelineView(fragment) {
  const filters = Object.fromEntries(FILTERS.map((name) => [name, fragment.get(name) ?? ""]));
  for (const name of ["weight", "from", "to"]) if (!/^\d+$/.test(filters[name])) filters[name] = "";
  const results = html("div", { class: "stack" });
  const draw = () => {
    results.replaceChildren();
    build(results, {}, timelineResults(filters));
  };
  const field = (label, name, control) => {
    control.name = name;
    control.value = filters[name];
    control.oninput = () => {
      filters[name] = control.value;
      amendVisit(timelineAddress(filters));
      draw();
    };
    return html("label", {}, note(label), control);
  };
  const choice = (options) => html("select", {}, options.map(([value, text]) => html("option", { value }, text)));
  const day = (placeholder) => html("input", { type: "number", min: 0, max: town.day, placeholder });
  const actions = tally(notable.map((event) => event.action)).sort(([a], [b]) => a.localeCompare(b, "en"));
  filters.action = actions.find(([action]) => squeezed(action) === squeezed(filters.action))?.[0] ?? filters.action;
  draw();
  return [
    html("h1", {}, "Timeline"),
    noChronicle(),
    html("div", { class: "filters" },
      field("Action", "action", choice([["", "any"], ...actions.map(([action, count]) => [action, `${spaced(action)} (${number(count)})`])])),
      field("Weight", "weight", choice([["", "any"], ...[2, 3, 4, 5, 6, 7, 8, 9, 10].map((least) => [least, `${least} or more`])])),
      field("From day", "from", day(0)),
      field("To day", "to", day(town.day)),
      field("Order", "order", choice([["", "newest first"], ["oldest", "oldest first"]]))),
    results,
  ];
}

function timelineResults(filters) {
  const [from, to] = [Math.max(0, Math.floor(filters.from)), Math.min(town.day, Math.floor(filters.to || town.day))];
  const found = notable.filter((event) =>
    event.day >= from && event.day <= to && event.weight >= Number(filters.weight) && (!filters.action || event.action === filters.action));
  if (!found.length) return [nothing(notable.length ? "No event matches." : "Nothing has happened yet.")];
  if (filters.order !== "oldest") found.reverse();
  const year = (event) => Math.floor(event.day / YEAR) + 1;
  const row = (event, index) => [
    town.day >= YEAR && (!index || year(found[index - 1]) !== year(event)) && html("li", { class: "year" }, `Year ${year(event)}`),
    eventRow(event),
  ];
  return [
    to > from && histogram(found, from, to, filters),
    card({ id: "entries" }, heading(counted(found.length, "event"), "A date leads to the event's causes and consequences."),
      paged(eventList(), found, row, PAGE)),
  ];
}

// A bar leads to its own days.
function histogram(found, from, to, filters) {
  const width = BAR_DAYS.find((days) => (to - from + 1) / days <= MOST_BARS) ?? Math.ceil((to - from + 1) / MOST_BARS);
  const bars = Array.from({ length: Math.ceil((to - from + 1) / width) }, () => []);
  for (const event of found) bars[Math.floor((event.day - from) / width)].push(event.action);
  const tallest = Math.max(...bars.map((bar) => bar.length));
  const span = (place) => [from + place * width, Math.min(to, from + (place + 1) * width - 1)];
  const chart = html("div", { class: "plot bars" }, bars.map((bar) =>
    html("i", { style: `height: ${bar.length && Math.max(2, (100 * bar.length) / tallest)}%` })));
  const chosen = readable(chart, {
    label: "Events over time",
    count: bars.length,
    placeAt: (x) => Math.floor(x * bars.length),
    describe(place) {
      const [first, last] = span(place).map(number);
      return {
        x: (place + 0.5) / bars.length,
        title: `${first === last ? `Day ${first}` : `Days ${first} to ${last}`}: ${counted(bars[place].length, "event")}`,
        rows: tally(bars[place]).slice(0, 4).map(([action, count]) => [spaced(action), null, number(count)]),
        marks: html("i", { class: "band", style: `left: ${(100 * place) / bars.length}%; width: ${100 / bars.length}%` }),
      };
    },
  });
  chart.onclick = () => {
    const [first, last] = span(chosen());
    location.hash = timelineAddress({ ...filters, from: first, to: last });
  };
  chart.addEventListener("keydown", (event) => event.key === "Enter" && chart.click());
  return card({}, chart, html("p", { class: "axis" },
    note(`Day ${number(from)}`), note(`each bar is ${counted(width, "day")}`), note(`Day ${number(to)}`)));
}

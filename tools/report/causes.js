// An event's own page: a picture of what led to it and what came of it.
// Time runs down the page, an event to a row, so that sentences wrap and the picture fits any width.

const NEAREST = 8;
const FURTHER = 25;
const LANE = { widest: 22, share: 0.26, bend: 16 };

// Everything that can be reached by `step`, the fewest steps away first.
function reached(event, step) {
  const found = new Set([event.id]);
  for (const id of found) for (const next of eventById.get(id)[step]) found.add(next);
  return [...found].slice(1);
}

// The consequences that each shown event is joined to. A line that a longer path implies is left out.
function directLinks(shown) {
  const [links, later] = [new Map(), new Map()];
  for (const event of [...shown].reverse()) {
    const next = event.consequences.filter((id) => later.has(id));
    const beyond = new Set(next.flatMap((id) => [...later.get(id)]));
    links.set(event.id, next.filter((id) => !beyond.has(id)));
    later.set(event.id, new Set([...next, ...beyond]));
  }
  return links;
}

// Each event keeps a lane until the last of its consequences, which carries on in it.
function assignLanes(shown, links) {
  const busyUntil = [];
  return new Map(shown.map((event) => {
    const inherited = busyUntil.indexOf(event.id);
    const free = inherited >= 0 ? inherited : busyUntil.findIndex((last) => last < event.id);
    const lane = free >= 0 ? free : busyUntil.length;
    busyUntil[lane] = links.get(event.id).at(-1) ?? event.id;
    return [event.id, lane];
  }));
}

function drawLinks(picture, list, shown, centre) {
  const links = directLinks(shown);
  const lanes = assignLanes(shown, links);
  const count = Math.max(...lanes.values()) + 1;
  const step = Math.min(LANE.widest, (LANE.share * list.clientWidth) / count);
  list.style.setProperty("--gutter", `${(count - 1) * step + 32}px`);
  const places = new Map([...list.querySelectorAll("[data-event]")].map((row) => {
    const [id, date] = [Number(row.dataset.event), row.querySelector(".day").getBoundingClientRect()];
    return [id, [14 + lanes.get(id) * step, date.top + date.height / 2 - list.getBoundingClientRect().top]];
  }));
  const side = (id) => (id < centre.id ? "cause" : id > centre.id ? "consequence" : "centre");
  const link = (from, to) => {
    const [[x, y], [endX, endY]] = [places.get(from), places.get(to)];
    return svg("path", {
      class: from < centre.id ? "cause" : "consequence", "data-from": from, "data-to": to,
      d: `M${x} ${y}V${endY - LANE.bend}Q${x} ${endY} ${endX} ${endY}`,
    });
  };
  picture.replaceChildren(
    ...shown.flatMap((event) => links.get(event.id).map((id) => link(event.id, id))),
    ...[...places].map(([id, [cx, cy]]) => svg("circle", { cx, cy, r: id === centre.id ? 7 : 4.5, class: side(id) })),
  );
}

function causalPicture(event) {
  const picture = svg("svg", { "aria-hidden": "true" });
  const list = html("ol", { class: "events" });
  const parts = [["causes", "What led to it", "Nothing on record."], ["consequences", "What came of it", "Nothing, so far."]]
    .map(([step, title, none]) => ({ step, title, none, all: reached(event, step), count: remembered(NEAREST) }));
  let shown;
  const redraw = () => list.isConnected && drawLinks(picture, list, shown, event);
  const fill = () => {
    const [before, after] = parts.map(({ all, count }) => all.slice(0, count.get()).sort((a, b) => a - b).map((id) => eventById.get(id)));
    shown = [...before, event, ...after];
    const rows = (some, kind) => some.map((each) => build(eventRow(each, { marks: false }), { class: `event ${kind}` }, []));
    list.replaceChildren();
    build(list, {}, [
      caption(parts[0]), more(parts[0]), rows(before, "cause"), rows([event], "centre"),
      caption(parts[1]), rows(after, "consequence"), more(parts[1]),
    ]);
  };
  const caption = ({ title, none, all }) => html("li", { class: "caption" }, heading(title, all.length ? counted(all.length, "event") : none));
  const more = ({ step, all, count }) => {
    if (all.length <= count.get()) return null;
    const button = html("button", { class: "more", id: `more-${step}` }, `Show more distant ${step} (${number(all.length - count.get())} left)`);
    button.onclick = () => {
      const first = all[count.get()];
      count.set(count.get() + FURTHER);
      fill();
      redraw();
      list.querySelector(`[data-event="${first}"] .day`).focus();
    };
    return html("li", { class: "caption" }, button);
  };
  // The row under the pointer, or with the focus, lights up its own lines.
  list.onmouseover = list.onmouseleave = (touch) => light(picture, touch.target);
  list.addEventListener("focusin", (touch) => light(picture, touch.target));
  fill();
  afterDrawing.push(redraw);
  return card({ class: "causal" }, html("div", {}, list, picture));
}

function light(picture, target) {
  const id = target.closest("[data-event]")?.dataset.event;
  picture.classList.toggle("dimmed", Boolean(id));
  for (const path of picture.querySelectorAll("path")) path.classList.toggle("lit", [path.dataset.from, path.dataset.to].includes(id));
}

function eventView(text) {
  const event = /^\d+$/.test(text) && eventById.get(Number(text));
  if (!event) return [html("h1", {}, `Event ${text}`), nothing("The page holds no such event.")];
  const facts = [`Day ${number(event.day)}`, spaced(event.action), event.weight > 0 && `weight ${event.weight}`, event.secret && "a secret", `event ${event.id}`];
  const around = timelineAddress({ action: "", weight: "", from: Math.max(0, event.day - 7), to: event.day + 7, order: "oldest" });
  const feuds = town.feuds.filter((feud) => feud.deeds.includes(event.id));
  return [
    html("div", { class: "title" }, html("h1", {}, eventText(event)),
      html("p", {}, facts.filter(Boolean).join(" · "), " · ", html("a", { href: around, class: "whole" }, "on the timeline"))),
    causalPicture(event),
    noChronicle(),
    storySection("Stories that it is part of", stories.filter((story) => story.events.includes(event))),
    feuds.length > 0 && html("section", {}, heading("Feuds that it is part of"), feudCards(feuds, 3)),
  ];
}

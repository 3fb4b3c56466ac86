// What Back and Forward restore: how far each list was opened, the scroll position and the focus.
// A visit is one entry in the browser's history. It is copied there too, so that it outlives a reload.

const SAVE_AFTER_MS = 250;
const visits = new Map();
let visit;
let listsMade;
let saving;

const controls = () => [...document.querySelectorAll("main:not([hidden]) :is(a, button, select, input)")];

// Call it before drawing a view.
function beginVisit() {
  const known = visits.get(history.state?.key) ?? (history.state?.lists ? history.state : null);
  visit = known ?? { key: Math.random(), lists: [], top: 0, left: null, focus: -1 };
  visit.fragment = location.hash;
  visits.set(visit.key, visit);
  listsMade = 0;
  saveVisit();
}

// The browser moves to the next entry, and may scroll, before it tells the page.
const stillVisiting = () => location.hash === visit.fragment;

function saveVisit() {
  clearTimeout(saving);
  if (stillVisiting()) history.replaceState(visit, "");
}

// The same entry now stands for another fragment, whose lists start afresh.
function amendVisit(fragment) {
  visit.lists = [];
  listsMade = 0;
  history.replaceState(visit, "", fragment);
  visit.fragment = location.hash;
}

// Call it after drawing a view.
function resumeVisit() {
  const [pane, self] = [document.querySelector("#view .scroll"), document.querySelector("#view .tree .self")];
  if (pane) {
    const middle = (node) => node.getBoundingClientRect().left + node.getBoundingClientRect().width / 2;
    pane.scrollLeft = visit.left ?? middle(self) - middle(pane);
  }
  if (visit.focus >= 0) controls()[visit.focus]?.focus({ preventScroll: true });
  scrollTo(0, visit.top);
}

function followVisits() {
  history.scrollRestoration = "manual";
  const notePlace = () => {
    if (!stillVisiting()) return;
    visit.top = scrollY;
    visit.left = document.querySelector("#view .scroll")?.scrollLeft ?? null;
    clearTimeout(saving);
    saving = setTimeout(saveVisit, SAVE_AFTER_MS);
  };
  addEventListener("scroll", notePlace, true);
  addEventListener("click", (event) => {
    notePlace();
    visit.focus = controls().indexOf(event.target.closest("a, button"));
    saveVisit();
  }, true);
}

// A count that the visit remembers, such as how much of a list is open.
function remembered(initial) {
  const [own, place] = [visit, listsMade++];
  return {
    get: () => own.lists[place] ?? initial,
    set(count) {
      own.lists[place] = count;
      saveVisit();
    },
  };
}

// A long list, `size` items at first and `step` more at each click.
function paged(container, items, draw, size, step = size) {
  const button = html("button", { class: "more" });
  const wanted = remembered(size);
  let shown = 0;
  const fill = () => {
    const end = Math.min(items.length, wanted.get());
    for (; shown < end; shown++) build(container, {}, [draw(items[shown], shown)]);
    button.textContent = `Show more (${number(items.length - shown)} left)`;
    button.hidden = shown === items.length;
  };
  button.onclick = () => {
    const last = container.lastElementChild;
    wanted.set(shown + step);
    fill();
    // The keyboard goes on from the first new item, and not from a button that has moved or gone.
    let next = last.nextElementSibling;
    const stop = "a:not([tabindex='-1'])";
    while (next && !next.matches(stop) && !next.querySelector(stop)) next = next.nextElementSibling;
    (next?.querySelector(stop) ?? next)?.focus({ preventScroll: true });
  };
  fill();
  return [container, button];
}

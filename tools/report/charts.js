// Gives a chart's values under the pointer, or at a place that the arrow keys move.

// `placeAt` turns a fraction of the chart's width into one of `count` places. `describe` gives the
// fraction at which a place lies, its title, its rows as [name, colour, value], and any marks to draw.
function readable(chart, { label, count, placeAt, describe }) {
  const overlay = html("div", { class: "reading", hidden: "" });
  let place = count - 1;
  const announce = (wanted) => {
    place = Math.max(0, Math.min(count - 1, wanted));
    const reading = describe(place);
    const text = [reading.title, ...reading.rows.map(([name, , value]) => `${name} ${value}`)].join(", ");
    build(chart, { "aria-valuenow": place, "aria-valuetext": text }, []);
    return reading;
  };
  const read = (wanted) => {
    const { x, title, rows, marks } = announce(wanted);
    const row = ([name, colour, value]) =>
      html("li", {}, colour && html("i", { style: `background: ${colour}` }), html("span", {}, name), " ", html("b", {}, value));
    const tip = html("div", { class: "tip" }, html("p", {}, title), html("ul", {}, rows.map(row)));
    overlay.replaceChildren();
    build(overlay, {}, [marks, tip]).hidden = false;
    const [at, room] = [x * chart.clientWidth, chart.clientWidth - tip.offsetWidth];
    tip.style.left = `${Math.max(0, Math.min(room, x > 0.5 ? at - tip.offsetWidth - 12 : at + 12))}px`;
  };
  build(chart, { tabindex: 0, role: "slider", "aria-label": label, "aria-valuemin": 0, "aria-valuemax": count - 1 }, [overlay]);
  announce(place);
  chart.onpointermove = chart.onpointerdown = (event) => {
    const { left, width } = chart.getBoundingClientRect();
    read(placeAt((event.clientX - left) / width));
  };
  chart.onpointerleave = (event) => { overlay.hidden = event.pointerType !== "touch"; };
  chart.addEventListener("focus", () => read(place));
  chart.onblur = () => { overlay.hidden = true; };
  chart.onkeydown = (event) => {
    const stride = Math.ceil(count / 12);
    const step = { ArrowLeft: -1, ArrowRight: 1, PageDown: -stride, PageUp: stride, Home: -count, End: count }[event.key];
    if (event.key === "Escape") overlay.hidden = true;
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    read(place + step);
  };
  return () => place;
}

function readMarketCharts() {
  document.querySelectorAll("#overview .plot").forEach((chart, index) => {
    const { box: [left, top, width, height], days: [from, to], top: highest, first, decimals, lines } = town.plots[index];
    const percent = (fraction) => `${100 * fraction}%`;
    readable(chart, {
      label: chart.firstElementChild.alt,
      count: lines[0][2].length,
      placeAt: (x) => Math.round(from + ((x - left) / width) * (to - from)) - first,
      describe(place) {
        const x = left + (width * (first + place - from)) / (to - from);
        const dot = ([, colour, values]) => html("i", {
          class: "point",
          style: `left: ${percent(x)}; top: ${percent(top + height * (1 - values[place] / highest))}; background: ${colour}`,
        });
        return {
          x,
          title: `Day ${number(first + place)}`,
          rows: [...lines].sort((a, b) => b[2][place] - a[2][place]).map(([name, colour, values]) =>
            [name, colour, values[place].toLocaleString("en", { minimumFractionDigits: decimals })]),
          marks: [html("i", { class: "cursor", style: `left: ${percent(x)}; top: ${percent(top)}; height: ${percent(height)}` }), lines.map(dot)],
        };
      },
    });
  });
}

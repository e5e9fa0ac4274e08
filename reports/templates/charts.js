"use strict";
// Pictures. Text from the journal reaches the page only through make(), which never parses markup.

const SVG_TAGS = new Set(["svg", "g", "line", "path", "text", "title"]);
const HUES = ["link", "warn", "good", "ours", "ink"];
const MARKS = [..."●■▲◆▼○□△◇▽"];
// The exponents at which the bins of one sign meet, as in reference/builtin/accuracy.c.
const BIN_EDGES = [-512, -126, -64, -32, -16, -8, -4, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 10, 16, 24, 64, 128, 512];
const PLOT = {left: 60, right: 860, top: 14, bottom: 190};

function make(tag, attributes, ...children) {
  const element = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag)
                                    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, value);
  element.append(...children.flat(2).filter(child => child));
  return element;
}

const thousands = number => number.toLocaleString("en");

function short(number) {
  const plain = number === 0 || number >= 1e-3 && number < 1e5;
  return plain ? String(Number(number.toPrecision(4))) : number.toExponential(1).replace(/\.0|\+/g, "");
}

// A scale gives each value a place from 0 to 1, and names some.
function linearScale(most) {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = power * [1, 2, 5, 10].find(factor => most / (power * factor) <= 5);
  const steps = Math.ceil(most / step);
  return {place: value => value / (steps * step),
          ticks: Array.from({length: steps + 1}, (_, i) => [i * step, short(i * step)])};
}

function logScale(least, most) {
  const low = Math.floor(Math.log10(least)), span = Math.max(1, Math.ceil(Math.log10(most)) - low);
  const step = Math.ceil(span / 6), steps = Math.ceil(span / step);
  const values = Array.from({length: steps + 1}, (_, i) => 10 ** (low + i * step));
  return {place: value => Math.max(0, (Math.log10(value) - low) / (steps * step)),
          ticks: values.map(value => [value, short(value)])};
}

// Each series is {name, points}, and each point [x, y, note, whisker], or null for a gap in the line.
function chart(caption, xScale, yScale, series, limits = []) {
  const x = value => PLOT.left + xScale.place(value) * (PLOT.right - PLOT.left);
  const y = value => PLOT.bottom - yScale.place(value) * (PLOT.bottom - PLOT.top);
  const level = value => make("line", {x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value)});
  const look = i => ({class: "series", style: `--hue: var(--${HUES[i % HUES.length]})`});
  const mark = i => MARKS[i % MARKS.length];
  const course = points => points.map((at, i) => at ? `${points[i - 1] ? "L" : "M"}${x(at[0])} ${y(at[1])}` : "");
  const picture = make("svg", {class: "chart", viewBox: "0 0 900 215", role: "img", "aria-label": caption},
    yScale.ticks.map(([value, name]) =>
      [level(value), make("text", {x: PLOT.left - 6, y: y(value) + 4, "text-anchor": "end"}, name)]),
    xScale.ticks.map(([value, name]) =>
      [make("line", {x1: x(value), x2: x(value), y1: PLOT.top, y2: PLOT.bottom + 4}),
       make("text", {x: x(value), y: PLOT.bottom + 18, "text-anchor": "middle"}, name)]),
    limits.map(limit => make("g", {class: "limit"}, level(limit),
      make("text", {x: PLOT.left + 4, y: y(limit) - 4}, `limit ${short(limit)}`))),
    series.map(({name, points}, i) => make("g", look(i), make("path", {d: course(points).join("")}),
      points.map(at => at?.[3] && make("path", {d: `M${x(at[0])} ${y(at[3][0])}V${y(at[3][1])}`, opacity: 0.5})),
      points.map(at => at && make("text", {x: x(at[0]), y: y(at[1])}, mark(i), make("title", {}, `${name}: ${at[2]}`))))));
  const legend = series.map(({name, points}, i) => points.length && [" ", make("span", look(i), `${mark(i)} ${name}`)]);
  return make("figure", {}, make("figcaption", {}, caption, legend), picture);
}

const raised = number => String(number).replace(/./g, digit => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻");

// The argument at the border between a bin and the one before it.
function binBorder(bin) {
  const middle = BIN_EDGES.length + 1, exponent = BIN_EDGES[Math.abs(bin - middle) - 1];
  const size = exponent === undefined ? "∞" : exponent >= 0 && exponent < 8 ? 2 ** exponent : `2${raised(exponent)}`;
  return bin === middle ? "0" : `${bin < middle ? "−" : ""}${size}`;
}

// `accuracies` has one item for each device, which is null if it measured nothing.
function accuracyChart(devices, accuracies) {
  const measured = accuracies.filter(accuracy => accuracy);
  if (!measured.length)
    return "";
  const limits = [...new Set(measured.map(({limit}) => limit))].filter(limit => limit !== null);
  const bound = Math.max(1, ...limits), most = Math.max(bound, ...measured.map(({worst}) => worst));
  const bins = 2 * (BIN_EDGES.length + 1);
  const borders = [0, 4, 7, 10, 14, 18, 21, 24, 27, 30, 34, 38, 41, 44, 48];
  const series = devices.map((name, i) => ({name, points: (accuracies[i]?.bins ?? []).map((error, bin) =>
    error === null ? null : [bin + 0.5, error, `${short(error)} ULP from ${binBorder(bin)} to ${binBorder(bin + 1)}`])}));
  return chart("Worst error in ULPs, by the first argument",
               {place: bin => bin / bins, ticks: borders.map(bin => [bin, binBorder(bin)])},
               most > 8 * bound ? logScale(0.1, most) : linearScale(most * 1.1), series, limits);
}

// The medians of each phase in milliseconds, with whiskers from the fastest repeat to the slowest.
function timingChart(timings, phases) {
  const rows = timings.filter(row => row.items > 0).sort((a, b) => a.items - b.items);
  const point = (row, {median, min, max}) =>
    [row.items, median * 1e3, `${short(median * 1e3)} ms for ${row.items} items`, [min * 1e3, max * 1e3]];
  const series = phases.map(name => ({name, points: rows.filter(row => row[name]).map(row => point(row, row[name]))}));
  const times = series.flatMap(({points}) => points.flatMap(at => at[3])).filter(time => time > 0);
  return times.length ? chart("Milliseconds by number of items: the median, the fastest and the slowest",
    logScale(rows[0].items, rows.at(-1).items), logScale(Math.min(...times), Math.max(...times)), series) : "";
}

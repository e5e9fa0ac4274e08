
// The table of the points at which a case fails.

const MOST_GRID_COLUMNS = 16, MOST_GRID_ROWS = 24, MOST_LISTED_SPOTS = 64;
const MOST_HEADING_LETTERS = 90; // in all columns together, which keeps the table as narrow as a sheet of paper

// The spots that agree on the axes `down` share a row.
function gridRows(spots, down) {
  const rows = new Map();
  for (const spot of spots) {
    const key = down.map(spot.on).join(",");
    rows.has(key) ? rows.get(key).push(spot) : rows.set(key, [spot]);
  }
  return [...rows.values()];
}

// Of too many items, the first that fail; and the words for what that leaves out.
function trimmed(items, most, fails, noun) {
  if (items.length <= most)
    return [items, ""];
  const failing = items.filter(fails), shown = failing.slice(0, most);
  const parts = [[failing.length - shown.length, "failing"], [items.length - failing.length, "passing"]];
  return [shown, `${noun} not shown: ` +
    parts.filter(([number]) => number).map(([number, word]) => `${thousands(number)} ${word}`).join(", ")];
}

const byValue = (a, b) => Number(a) - Number(b) || a.localeCompare(b, "en", {numeric: true});

const gridMark = (tag, {at, values, mismatches}, text) =>
  make(tag, {class: `is ${mismatches ? "fail" : "pass"}`, title: `${at}: ${mismatches} of ${values} wrong`}, text);

function alignedCells(row, across, columns) {
  return columns.map(value => row.find(spot => spot.on(across) === value)).map(spot =>
    spot ? gridMark("td", spot, spot.mismatches && thousands(spot.mismatches)) : make("td", {}));
}

function listingCell(row, across) {
  row.sort((a, b) => byValue(a.on(across), b.on(across)));
  const [spots, omission] = trimmed(row, MOST_LISTED_SPOTS, spot => spot.mismatches, "points");
  return make("td", {}, spots.map(spot => gridMark("span", spot, spot.on(across))),
    make("span", {class: "quiet"}, omission));
}

// `points` holds [at, values, mismatches]. The axis that leaves the fewest rows runs across, and the others down.
function pointGrid(points) {
  const spots = points.map(([at, values, mismatches]) => {
    const place = new Map(at.split(",").map(coordinate => coordinate.split("=")));
    return {at, values, mismatches, axes: [...place.keys()], on: axis => place.get(axis) ?? ""};
  });
  const valuesOf = (axis, among) => [...new Set(among.map(spot => spot.on(axis)))];
  const axes = [...new Set(spots.flatMap(spot => spot.axes))].filter(axis => valuesOf(axis, spots).length > 1);
  if (!axes.length)
    return null;
  const {across, down, all} = axes.map(across => {
    const down = axes.filter(axis => axis !== across);
    return {across, down, all: gridRows(spots, down)};
  }).reduce((best, layout) => layout.all.length <= best.all.length ? layout : best);
  const [rows, omission] = trimmed(all, MOST_GRID_ROWS, row => row.some(spot => spot.mismatches), "rows");
  const columns = valuesOf(across, rows.flat()).sort(byValue);
  const aligned = columns.length <= MOST_GRID_COLUMNS && columns.join("").length <= MOST_HEADING_LETTERS;
  const heads = [...down, ...aligned ? columns.map((value, i) => i ? value : `${across} ${value}`) : [across]];
  return make("figure", {class: "wide"},
    make("figcaption", {}, aligned ? "Where values are wrong, and how many" : "Where values are wrong",
      omission && ` (${omission})`),
    make("table", {class: "grid"}, make("tr", {}, heads.map(head => make("th", {scope: "col"}, head))),
      rows.map(row => make("tr", {}, down.map(axis => make("th", {scope: "row"}, row[0].on(axis))),
        aligned ? alignedCells(row, across, columns) : listingCell(row, across)))));
}

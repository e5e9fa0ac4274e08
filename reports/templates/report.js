
// Search, folding, links to cases, and drawing what the reader opens.

const data = JSON.parse(document.getElementById("data").textContent);
const filters = document.getElementById("filters");
const MOST_UNFOLDED = 300; // rows that a search shows unasked
const families = [...document.querySelectorAll("#matrix > .family")].map(head => {
  const body = head.nextElementSibling;
  return {head, body, button: head.querySelector("button"), rows: [...body.rows]};
});
const idOf = row => row.id.slice("case:".length);
let inspection = null;

function caseChart(id) {
  return accuracyChart(data.devices, data.cases[id].map(([, , accuracy]) => accuracy));
}

function drawFailure(failure) {
  if (failure.dataset.drawn)
    return;
  failure.dataset.drawn = "yes";
  for (const card of failure.querySelectorAll("[data-device]"))
    card.append(pointGrid(data.cases[failure.dataset.case][card.dataset.device][3]) ?? "");
  for (const reproducer of failure.querySelectorAll(".reproducer")) {
    const href = URL.createObjectURL(new Blob([reproducer.querySelector("pre").textContent], {type: "text/x-c"}));
    reproducer.querySelector("summary").append(" ", make("a", {href, download: reproducer.dataset.name}, "Download"));
  }
  failure.append(caseChart(failure.dataset.case));
}

// Shows each device's result below a row of the matrix.
function inspect(row) {
  const cards = data.cases[idOf(row)].map(([summary, seconds, accuracy], i) => {
    const cell = row.cells[i + 1];
    return make("article", {class: `card ${cell.classList[1]}`},
      make("h4", {}, make("span", {class: cell.className}, [...cell.cloneNode(true).childNodes]), data.devices[i]),
      make("p", {}, `${summary} (${short(seconds)} s)`),
      accuracy && make("p", {}, `worst error ${short(accuracy.worst)} ULP at `, make("code", {}, accuracy.input)));
  });
  inspection?.remove();
  inspection = make("tr", {class: "inspection"},
    make("td", {colspan: row.cells.length}, make("div", {class: "cards"}, cards), caseChart(idOf(row))));
  row.after(inspection);
}

function unfold(family, open) {
  family.body.hidden = !open;
  family.button.setAttribute("aria-expanded", open);
}

// Whether an id holds the parts in order. As in a pattern on the command line, * also matches /.
function holdsInOrder(id, parts) {
  let from = 0;
  return parts.every(part => {
    const at = id.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

function applyFilters() {
  const {text, status, device} = Object.fromEntries(new FormData(filters));
  const words = text.toLowerCase().split(/\s+/).map(word => word.split("*")), tones = status.split(" ");
  const hasStatus = row => status === "disagree" ? row.classList.contains(status) : [...row.cells].some((cell, i) =>
    (!device || i - 1 === Number(device)) && tones.includes(cell.classList[1]));
  let shown = 0;
  inspection?.remove();
  for (const family of families) {
    for (const row of family.rows)
      row.hidden = !(words.every(parts => holdsInOrder(idOf(row), parts)) && (!status || hasStatus(row)));
    const matches = family.rows.filter(row => !row.hidden).length;
    shown += matches;
    family.head.hidden = !matches;
    unfold(family, Boolean(text || status) && (shown <= MOST_UNFOLDED || shown === matches));
  }
  filters.querySelector("output").value = `${thousands(shown)} of ${thousands(Object.keys(data.cases).length)} cases`;
}

function followLink() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (target?.matches(".members > tr")) {
    if (target.hidden) {
      filters.reset();
      applyFilters();
    }
    unfold(families.find(family => family.body === target.parentNode), true);
    inspect(target);
  }
  for (let details = target?.closest("details"); details; details = details.parentNode.closest("details"))
    details.open = true;
  target?.scrollIntoView();
  if (target?.matches("tr, details"))
    target.querySelector("a, summary").focus({preventScroll: true});
}

// Paper cannot be clicked, so print opens what explains the verdict, and closes it afterwards.
function openForPrint() {
  const closed = document.querySelectorAll("details.printed:not([open])");
  closed.forEach(details => details.open = true);
  document.querySelectorAll("details.failure").forEach(drawFailure);
  addEventListener("afterprint", () => closed.forEach(details => details.open = false), {once: true});
}

for (const family of families) {
  family.button.disabled = false;
  family.button.addEventListener("click", () => unfold(family, family.body.hidden));
}
filters.hidden = document.getElementById("theme").hidden = false;
filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", event => event.preventDefault());
document.getElementById("theme").addEventListener("click", () => document.documentElement.classList.toggle("flipped"));
document.addEventListener("toggle", ({target}) => target.matches(".failure") && drawFailure(target), true);
document.addEventListener("click", ({target}) => target.hash && target.hash === location.hash && followLink());
document.addEventListener("keydown", event => {
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    filters.elements.text.focus();
  }
});
addEventListener("hashchange", followLink);
addEventListener("beforeprint", openForPrint);
document.querySelectorAll(".failure[open]").forEach(drawFailure);
document.querySelectorAll(".benchmark h3").forEach((heading, i) => heading.after(timingChart(data.timings[i], data.phases)));
applyFilters();
document.body.className = "";
followLink();

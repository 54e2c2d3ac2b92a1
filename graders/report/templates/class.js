const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace("œ", "oe").replace("’", "'");

const search = document.getElementById("search");
// Kept, so as to be applied again when the app patches the page.
let gridOrder = null, faultOrder = "students";

function showMatches() {
  const wanted = folded(search.value).split(/\s+/).filter(Boolean);
  const rows = [...document.querySelectorAll("[data-name]")], isSearching = wanted.length > 0 && rows.length > 0;
  for (const row of rows) row.hidden = !wanted.every((word) => row.dataset.name.includes(word));
  for (const part of document.querySelectorAll("[data-searched]")) part.hidden = isSearching && !part.querySelector("[data-name]:not([hidden])");
  document.getElementById("nobody").hidden = !isSearching || rows.some((row) => !row.hidden);
  document.body.classList.toggle("searching", isSearching);
}

function sortGrid() {
  const grid = document.getElementById("grid");
  if (!grid || !gridOrder) return;
  const { column, isRising } = gridOrder, [body] = grid.tBodies, cell = (row) => row.cells[column];
  for (const heading of grid.rows[0].cells) heading.ariaSort = heading.cellIndex !== column ? null : isRising ? "ascending" : "descending";
  const order = (a, b) => (column ? cell(a).dataset.value - cell(b).dataset.value : cell(a).textContent.localeCompare(cell(b).textContent));
  body.append(...[...body.rows].sort((a, b) => (isRising ? order(a, b) : order(b, a))));
}

function sortFaults() {
  const table = document.getElementById("faults");
  if (!table) return;
  const by = (measure) => (a, b) => b.dataset[measure] - a.dataset[measure];
  const rows = [...table.querySelectorAll("[data-students]")].sort(by("points")).sort(by("students")).sort(by(faultOrder));
  rows.forEach((row, index) => { row.hidden = index >= table.dataset.most; });
  table.append(...rows);
  for (const button of table.querySelectorAll("[data-sorts]")) button.ariaPressed = button.dataset.sorts === faultOrder;
}

search.addEventListener("input", showMatches);
document.addEventListener("patched", () => {
  showMatches();
  sortGrid();
  sortFaults();
});

document.addEventListener("click", ({ target }) => {
  const heading = target.closest("#grid th");
  if (heading) {
    gridOrder = { column: heading.cellIndex, isRising: heading.ariaSort !== "ascending" };
    sortGrid();
  } else if (target.dataset.sorts) {
    faultOrder = target.dataset.sorts;
    sortFaults();
  } else if (target.id === "all-faults") {
    document.getElementById("faults").dataset.most = Infinity;
    target.hidden = true;
    sortFaults();
  } else if (target.closest("#grid td") && !target.closest("a")) target.closest("tr").querySelector("a").click();
  else if (target.matches("dialog#sheet, .close")) target.closest("dialog").close();
});
sortFaults();

// On the class page, a student's sheet opens over it, at an address of its own.
const sheet = document.getElementById("sheet");

function showSheet() {
  const start = `<hr id="${decodeURIComponent(location.hash.slice(1))}">`;
  const found = location.hash && document.getElementById("sheets")?.textContent.split(start)[1];
  if (!found) return sheet.close();
  sheet.querySelector("div").innerHTML = found.split("<hr ", 1)[0];
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
}

if (sheet) {
  addEventListener("hashchange", showSheet);
  addEventListener("DOMContentLoaded", showSheet);
  sheet.addEventListener("close", () => sheet.open || history.replaceState(null, "", location.pathname));
}

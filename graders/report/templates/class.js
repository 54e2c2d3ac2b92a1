const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace("œ", "oe").replace("’", "'");

document.getElementById("search").addEventListener("input", (event) => {
  const wanted = folded(event.target.value).split(/\s+/).filter(Boolean);
  const rows = document.querySelectorAll("[data-name]");
  for (const row of rows) row.hidden = !wanted.every((word) => row.dataset.name.includes(word));
  document.body.classList.toggle("searching", wanted.length > 0 && rows.length > 0);
});

function sortBy(heading) {
  const rising = heading.ariaSort !== "ascending";
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = rising ? "ascending" : "descending";
  const body = document.querySelector("#grid tbody");
  const cell = (row) => row.cells[heading.cellIndex];
  const order = (a, b) =>
    heading.cellIndex ? cell(a).dataset.value - cell(b).dataset.value : cell(a).textContent.localeCompare(cell(b).textContent);
  body.append(...[...body.rows].sort((a, b) => (rising ? order(a, b) : order(b, a))));
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#grid th")) sortBy(target.closest("th"));
  else if (target.closest("#grid td") && !target.closest("a")) target.closest("tr").querySelector("a").click();
  else if (target.matches("dialog#sheet, .close")) target.closest("dialog").close();
});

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

const dialog = document.querySelector("dialog");

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-student]");
  if (opener) {
    const report = document.getElementById("report-" + opener.dataset.student);
    dialog.querySelector("div").replaceChildren(report.content.cloneNode(true));
    dialog.showModal();
    dialog.scrollTop = 0;
  } else if (event.target === dialog || event.target.closest(".close")) {
    dialog.close();
  }
});

for (const heading of document.querySelectorAll("#grid thead th")) {
  heading.addEventListener("click", () => {
    const rising = heading.ariaSort !== "ascending";
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = rising ? "ascending" : "descending";
    const body = document.querySelector("#grid tbody");
    const cell = (row) => row.cells[heading.cellIndex];
    const order = (a, b) =>
      heading.cellIndex ? cell(a).dataset.value - cell(b).dataset.value : cell(a).textContent.localeCompare(cell(b).textContent);
    body.append(...[...body.rows].sort((a, b) => (rising ? order(a, b) : order(b, a))));
  });
}

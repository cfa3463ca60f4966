// The list of cells, its filters, and the dialog that `#cell-N` in the address opens.

const { metrics, cells } = await unpack("cell-index");
cells.forEach((cell, number) => { cell.number = number; });
const dialog = byId("cell");
const selects = [...document.querySelectorAll("select[data-field]")];
let listed = cells;
let opened = null;

function listColumns() {
  const link = (cell) => element("a", { href: `#cell-${cell.number}` }, cell.paper);
  return [
    ["Paper", "prose", link],
    ["Model", "", (cell) => cell.model],
    ["Level", "", (cell) => cell.level],
    cells.some((cell) => cell.repeat > 1) && ["Repeat", "number", (cell) => cell.repeat],
    ["Status", "", (cell) => [tag(cell.status), small(cell.parts > 1 && `split in ${cell.parts}`)]],
    ...metrics.slice(0, 5).map((name, at) => [name, "number", (cell) => score(cell.scores[at])]),
    cells.some((cell) => cell.cost) && ["Cost", "number", (cell) => cell.cost],
  ].filter(Boolean);
}

function showList() {
  const wanted = byId("cell-search").value.trim().toLowerCase();
  const direction = Number(byId("cell-order").value);
  listed = cells.filter((cell) => cell.paper.toLowerCase().includes(wanted)
    && selects.every(({ value, dataset }) => !value || cell[dataset.field] === value));
  // A cell with no score goes last in either direction.
  const place = (cell) => direction * (cell.scores[0] ?? direction * Number.MAX_SAFE_INTEGER);
  if (direction) listed.sort((a, b) => place(a) - place(b));
  byId("cell-list").replaceChildren(pagedTable(listColumns(), listed, 50));
}

const neighbour = (step) => listed[listed.indexOf(opened) + step];

async function showCell() {
  const cell = cells[location.hash.match(/^#cell-(\d+)$/)?.[1]];
  opened = cell;
  if (!cell) {
    dialog.close();
    return;
  }
  const content = await cellView(cell, metrics);
  if (opened !== cell) return;
  const repeat = cell.repeat > 1 ? `, repeat ${cell.repeat}` : "";
  byId("cell-title").textContent = `${cell.paper}: ${cell.model} at ${cell.level}${repeat}`;
  byId("cell-body").replaceChildren(...content.filter(Boolean));
  byId("cell-previous").disabled = !neighbour(-1);
  byId("cell-next").disabled = !neighbour(1);
  dialog.dataset.number = cell.number;
  if (!dialog.open) dialog.showModal();
  byId("cell-body").scrollTop = 0;
}

function moveBy(step) {
  if (neighbour(step)) location.replace(`#cell-${neighbour(step).number}`);
}

for (const select of selects) {
  const values = new Set(cells.map((cell) => cell[select.dataset.field]));
  select.append(...[...values].map((value) => element("option", { value }, value)));
}
byId("cell-filters").addEventListener("input", showList);
byId("cell-list").addEventListener("click", ({ target }) => {
  const link = target.closest("tbody tr")?.querySelector("a");
  if (link && link !== target && getSelection().isCollapsed) link.click();
});
byId("cell-previous").addEventListener("click", () => moveBy(-1));
byId("cell-next").addEventListener("click", () => moveBy(1));
byId("cell-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  // The event comes late: by then the next cell may be on its way, and must keep its address.
  if (dialog.open || location.hash !== `#cell-${dialog.dataset.number}`) return;
  history.replaceState(null, "", "#cells");
});
window.addEventListener("hashchange", showCell);
showList();
await showCell();

// The ways to choose a pair or to zoom without pointing at a cell: menus, the list, buttons and keys.

import { clamp } from "../plot/canvas.js";

const MOVES = {
  ArrowUp: { down: -1, across: 0 },
  ArrowDown: { down: 1, across: 0 },
  ArrowLeft: { down: 0, across: -1 },
  ArrowRight: { down: 0, across: 1 },
};
const ZOOMS = { "+": 2, "=": 2, "-": 0.5, 0: 0 };
const STRIDE_WITH_SHIFT = 10;

/** Fills the explorer's menus, and listens to each of its controls. */
export function addControls(explorer) {
  addMenus(explorer);
  addKeys(explorer);
  explorer.parts.closest.onclick = (event) => chooseFromList(explorer, event);
  for (const button of explorer.root.querySelectorAll("[data-zoom]")) {
    button.onclick = () => explorer.plot.zoomAtSelection(Number(button.dataset.zoom));
  }
}

function addMenus(explorer) {
  const { ids, labels } = explorer.data.axes;
  const { a: firstMenu, b: secondMenu } = explorer.parts;
  for (const menu of [firstMenu, secondMenu]) {
    const options = ids.map((id, place) => new Option(menuText(id, labels[place]), id));
    menu.append(...options);
  }

  function chooseOrSwap(a, b) {
    if (a === b) explorer.choose(explorer.b, explorer.a);
    else explorer.choose(a, b);
  }
  firstMenu.onchange = () => chooseOrSwap(firstMenu.value, explorer.b);
  secondMenu.onchange = () => chooseOrSwap(explorer.a, secondMenu.value);
}

function menuText(id, label) {
  const isShortenedId = id.includes(label) || label.includes("…");
  if (isShortenedId) return label;
  return `${id}: ${label}`;
}

function chooseFromList(explorer, event) {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  explorer.choose(link.dataset.a, link.dataset.b);
}

// A held key repeats, so Python hears of the pair only when the key comes up.
function addKeys(explorer) {
  const { cells } = explorer.plot;
  cells.tabIndex = 0;
  cells.setAttribute("role", "application");
  cells.setAttribute("aria-label", "Heatmap. Arrow keys choose a pair; plus, minus and zero zoom.");
  cells.onkeydown = (event) => press(explorer, event);
  cells.onkeyup = () => explorer.commit();
}

function press(explorer, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ZOOMS) {
    event.preventDefault();
    explorer.plot.zoomAtSelection(ZOOMS[event.key]);
  } else if (event.key in MOVES) {
    event.preventDefault();
    let stride = 1;
    if (event.shiftKey) stride = STRIDE_WITH_SHIFT;
    moveSelection(explorer, MOVES[event.key], stride);
  }
}

// The diagonal holds no pair, so a move that lands on it goes one cell further.
function moveSelection(explorer, move, stride) {
  const { ids } = explorer.data.axes;
  const moved = (cell, distance) => ({
    row: clamp(cell.row + move.down * distance, 0, ids.length - 1),
    column: clamp(cell.column + move.across * distance, 0, ids.length - 1),
  });
  const start = explorer.plot.scene.selected ?? { row: 0, column: 0 };
  let next = moved(start, stride);
  if (next.row === next.column) next = moved(next, 1);
  if (next.row !== next.column) explorer.select(ids[next.row], ids[next.column]);
}

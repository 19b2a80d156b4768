// All that is done without pointing at a cell or moving a slider: pickers, links, buttons and keys.

import { Picker } from "../picker.js";
import { clamp } from "../plot/canvas.js";
import { bytesOf } from "../plot/cells.js";
import { withParameters } from "./connection.js";

const MOVES = {
  ArrowUp: { down: -1, across: 0 },
  ArrowDown: { down: 1, across: 0 },
  ArrowLeft: { down: 0, across: -1 },
  ArrowRight: { down: 0, across: 1 },
};
const ZOOMS = { "+": 2, "=": 2, "-": 0.5, 0: 0 };
const STRIDE_WITH_SHIFT = 10;

/** Listens to the explorer's links and buttons. */
export function addControls(explorer) {
  const { root, parts } = explorer;
  parts.closest.onclick = (event) => chooseFromList(explorer, event);
  for (const type of ["pointerdown", "click"]) {
    parts.reader.addEventListener(type, (event) => updateLink(explorer, event));
  }
  for (const button of root.querySelectorAll("[data-zoom]")) {
    button.onclick = () => {
      explorer.plot.zoomAtSelection(Number(button.dataset.zoom));
      explorer.commit();
    };
  }
  for (const button of root.querySelectorAll("[data-format]")) {
    button.onclick = () => saveImage(explorer, button);
  }
}

/**
 * Makes the pickers of the pair's two sides, `a` and `b`. Picking the other side's document swaps the two.
 * With two sets, the first offers the rows and the second the columns.
 */
export function addPickers(explorer, noun) {
  function chooseOrSwap(a, b) {
    if (a === b) explorer.choose(explorer.b, explorer.a);
    else explorer.choose(a, b);
  }
  function picker(element, label, among, onPick) {
    const query = () => withParameters(explorer.data.query, { among });
    return new Picker(element, { label, query, onPick });
  }
  const { parts } = explorer;
  return {
    a: picker(parts.a, `First ${noun}`, "rows", (id) => chooseOrSwap(id, explorer.b)),
    b: picker(parts.b, `Second ${noun}`, "columns", (id) => chooseOrSwap(explorer.a, id)),
  };
}

// The sliders and the zoom may have moved since Python wrote the link.
function updateLink(explorer, event) {
  const link = event.target.closest("a[href]");
  if (!link) return;
  const [path, query] = link.getAttribute("href").split("?");
  const { n, min, zoom } = explorer.state;
  link.setAttribute("href", `${path}?${withParameters(query, { n, min, zoom })}`);
}

async function saveImage(explorer, button) {
  const { format } = button.dataset;
  const { imageTitle, saving } = explorer.parts;
  saving.ariaBusy = "true";
  const image = await explorer.routes.ask("image", { format, title: imageTitle.value });
  saving.ariaBusy = "false";
  if (!image) return;
  saving.hidePopover();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytesOf(image.data)], { type: image.type }));
  link.download = image.name;
  link.click();
  URL.revokeObjectURL(link.href);
}

function chooseFromList(explorer, event) {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  explorer.choose(link.dataset.a, link.dataset.b);
}

/** Listens on the plot. A held key repeats, so Python hears of a move only when the key comes up. */
export function addKeys(explorer) {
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

// Where a document meets itself there is no pair, so a move that lands there goes one cell further.
function moveSelection(explorer, move, stride) {
  const { documents, scene } = explorer.plot;
  const moved = (cell, distance) => ({
    row: clamp(cell.row + move.down * distance, 0, documents.rows.ids.length - 1),
    column: clamp(cell.column + move.across * distance, 0, documents.columns.ids.length - 1),
  });
  let next = moved(scene.selected ?? { row: 0, column: 0 }, stride);
  if (!documents.isPair(next)) next = moved(next, 1);
  if (documents.isPair(next)) explorer.select(...documents.pairAt(next));
}

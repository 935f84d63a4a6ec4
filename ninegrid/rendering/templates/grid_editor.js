// Reports the cells that a pointer visits on the grid picture of the enclosing view. Python edits the grid.

const GRID_SELECTOR = '[data-target="grid"]';

/** Returns the cells after `from` on the line to `to`. They share edges, so a wall has no diagonal gap. */
function interpolateCells(from, to) {
  const differences = [to[0] - from[0], to[1] - from[1]];
  const [rowCount, columnCount] = differences.map(Math.abs);
  const cells = [];
  for (let rows = 0, columns = 0; rows + columns < rowCount + columnCount; ) {
    if ((rows + 0.5) * columnCount < (columns + 0.5) * rowCount) rows++;
    else columns++;
    cells.push([from[0] + rows * Math.sign(differences[0]), from[1] + columns * Math.sign(differences[1])]);
  }
  return cells;
}

export default {
  render({ model, el }) {
    const controller = new AbortController();
    const pendingEdits = [];
    let drag = null;
    let isWaiting = false;

    // One message is in flight at a time, so that a fast drag does not queue a search for each cell.
    function sendEdits() {
      if (isWaiting || !pendingEdits.length) return;
      isWaiting = true;
      model.send(pendingEdits.splice(0));
    }

    function locateCell({ clientX, clientY }, { top, left, height, width }) {
      const fractions = [(clientY - top) / height, (clientX - left) / width];
      return model.get("shape").map((size, axis) => Math.max(0, Math.min(size - 1, Math.floor(fractions[axis] * size))));
    }

    const endDrag = ({ pointerId }) => pointerId === drag?.pointerId && (drag = null);
    const isOnGrid = ({ target }) => target.matches?.(GRID_SELECTOR) && target.closest(".ninegrid-grid-editor")?.contains(el);

    const listeners = {
      touchstart: event => isOnGrid(event) && event.preventDefault(), // a drag must not scroll the page
      pointerdown(event) {
        if (!isOnGrid(event) || event.button || !event.isPrimary) return;
        event.preventDefault();
        // Each edit replaces the picture, so the stable editor element receives the rest of the drag.
        event.target.closest(".ninegrid-grid-editor").setPointerCapture(event.pointerId);
        const bounds = event.target.getBoundingClientRect();
        drag = { bounds, pointerId: event.pointerId, cell: locateCell(event, bounds) };
        pendingEdits.push({ is_new_stroke: true, cells: [drag.cell] });
        sendEdits();
      },
      pointermove(event) {
        if (event.pointerId !== drag?.pointerId) return;
        const cells = interpolateCells(drag.cell, locateCell(event, drag.bounds));
        if (!cells.length) return;
        drag.cell = cells.at(-1);
        pendingEdits.push({ is_new_stroke: false, cells });
        sendEdits();
      },
      pointerup: endDrag,
      pointercancel: endDrag,
    };
    for (const [type, listener] of Object.entries(listeners))
      document.addEventListener(type, listener, { capture: true, passive: false, signal: controller.signal });
    model.on("msg:custom", () => {
      isWaiting = false;
      sendEdits();
    });
    return () => controller.abort();
  },
};

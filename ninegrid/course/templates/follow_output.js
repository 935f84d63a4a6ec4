// On Shift+Enter, JupyterLab centres the next cell, which can push the pending output out of the viewport.
// This script keeps that output visible until the next keyboard, pointer or wheel event.
(() => {
  let output = null;
  const resizeObserver = new ResizeObserver(scrollToOutput);

  function scrollToOutput() {
    if (!output?.offsetHeight) return;
    const fitsViewport = output.offsetHeight <= output.closest(".jp-Notebook").clientHeight;
    output.scrollIntoView({ block: fitsViewport ? "nearest" : "start" });
  }

  function trackOutput(event) {
    if (event.key === "Shift") return;
    const runsCell = event.key === "Enter" && event.shiftKey;
    const cell = runsCell ? event.target.closest(".jp-CodeCell") : null;
    output = cell?.querySelector(".jp-Cell-outputWrapper");
    resizeObserver.disconnect();
    if (output) resizeObserver.observe(output);
  }

  for (const eventType of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(eventType, trackOutput, { capture: true, passive: true });
  }
  addEventListener("scroll", scrollToOutput, { capture: true, passive: true });
})();

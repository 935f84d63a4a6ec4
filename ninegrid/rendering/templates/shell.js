// The behaviour that every view shares, live or saved: presentation mode and the keyboard.
const PRESENTING_CLASS = "ninegrid-presenting";
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };
const PRESENTATION_STEP_KEYS = { ...STEP_KEYS, ArrowUp: -1, ArrowDown: 1, PageUp: -1, PageDown: 1 };
const ARROW_KEY_CONTROLS = "input, select, textarea, .noUi-handle, [data-arrow-keys]";

function dispatchKey(element, key, keyCode) {
  element.dispatchEvent(new KeyboardEvent("keydown", { key, keyCode, bubbles: true, cancelable: true }));
}

// Asks the view's step target to move by `offset`. By default, its slider or menu moves.
function dispatchStep(root, offset) {
  const target = [...root.querySelectorAll(".ninegrid-step-target")].find(element => element.checkVisibility());
  if (!target?.dispatchEvent(new CustomEvent("ninegrid-step", { detail: offset, cancelable: true }))) return;
  const handle = target.querySelector(".noUi-handle"), menu = target.querySelector("select");
  if (handle) {
    dispatchKey(handle, offset > 0 ? "ArrowRight" : "ArrowLeft");
  } else if (menu?.options[menu.selectedIndex + offset]) {
    menu.selectedIndex += offset;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

// Jupyter's own Shift+Enter would run the view's cell again, which resets the view.
function selectNextCell(cell) {
  cell.focus({ preventScroll: true });
  dispatchKey(cell, "ArrowDown", 40);
}

// Connects the presentation `button` and the keyboard to the view `root`, until `signal` aborts.
function mountShell(root, button, signal) {
  const isPresenting = () => root.classList.contains(PRESENTING_CLASS);

  // A popover is in the top layer, so no ancestor can clip it or cover it.
  function setPresenting(presenting) {
    root.parentElement.style.minHeight = presenting ? `${root.offsetHeight}px` : ""; // keeps the scroll position
    root.classList.toggle(PRESENTING_CLASS, presenting);
    root.popover = presenting ? "manual" : null;
    if (presenting) root.showPopover();
    button.textContent = presenting ? button.dataset.exit : button.dataset.present;
    root.focus({ preventScroll: true });
    root.dispatchEvent(new CustomEvent("ninegrid-presentation", { detail: presenting }));
  }

  function getStepOffset({ key, target, altKey, ctrlKey, metaKey, shiftKey }) {
    const isControlKey = key.startsWith("Arrow") && target.closest(ARROW_KEY_CONTROLS);
    if (isControlKey || altKey || ctrlKey || metaKey || shiftKey) return 0;
    return (isPresenting() ? PRESENTATION_STEP_KEYS : STEP_KEYS)[key];
  }

  function handleKey(event) {
    if (isPresenting() && root.isConnected && !root.contains(event.target)) {
      root.focus(); // the focused control was removed
      event.stopPropagation();
    } else if (!root.contains(event.target)) {
      return;
    }
    const cell = root.closest(".jp-Notebook .jp-Cell"), offset = getStepOffset(event);
    if (event.key === "Escape" && isPresenting()) {
      setPresenting(false);
    } else if (event.key === "Enter" && event.shiftKey && cell) {
      if (isPresenting()) setPresenting(false);
      selectNextCell(cell);
    } else if (offset) {
      dispatchStep(root, offset);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  // A slider receives keys only while its handle has the focus, and a click on its track does not focus it.
  function focusSliderHandle({ target }) {
    if (!target.closest(".noUi-handle"))
      target.closest(".noUi-target")?.querySelector(".noUi-handle").focus({ preventScroll: true });
  }

  root.tabIndex = -1;
  button.addEventListener("click", () => setPresenting(!isPresenting()), { signal });
  window.addEventListener("keydown", handleKey, { capture: true, signal });
  root.addEventListener("pointerup", focusSliderHandle, { signal });
  // Jupyter's shortcuts would edit the notebook behind the presentation.
  root.addEventListener("keydown", event => isPresenting() && event.stopPropagation(), { signal });
}

// Reports the mouse, fingers and keys to the program. src/shell/page/input.rs reads the reports.

/** With Ctrl, these are ours. The browser keeps the rest, such as T, W, L and R. */
const SHORTCUTS = "acgkosxyz+=-";
/** A mouse wheel's notch, in a touchpad's pixels. */
const NOTCH = 50;
/** The hidden field is never empty, or a screen's keyboard would not send its Backspace. */
const PADDING = " ".repeat(64);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLInputElement} field takes what a screen's keyboard, a dead key or an input method types
 * @param {(report: object, isUrgent?: boolean) => void} report
 */
export function listen(canvas, field, report) {
  /** @param {MouseEvent} event */
  const place = (event) => ({
    x: Math.floor((event.clientX * canvas.width) / canvas.clientWidth),
    y: Math.floor((event.clientY * canvas.height) / canvas.clientHeight),
  });

  const phases = /** @type {const} */ ([
    ["pointerdown", "down"],
    ["pointermove", "move"],
    ["pointerup", "up"],
    ["pointerleave", "leave"],
    ["pointercancel", "leave"],
  ]);
  for (const [name, phase] of phases) {
    canvas.addEventListener(name, (event) => {
      if (phase === "down") {
        canvas.setPointerCapture(event.pointerId);
        window.focus();
      }
      const how =
        event.pointerType === "touch"
          ? { kind: "touch", finger: event.pointerId }
          : { kind: "mouse", button: Math.max(event.button, 0), shift: event.shiftKey };
      // Browsers allow the picker, the clipboard and the keyboard only just after a click or a key.
      report({ ...how, phase, ...place(event) }, phase === "up");
    });
  }
  // A press must not take the focus from the field, or open a menu.
  for (const name of ["mousedown", "contextmenu"]) canvas.addEventListener(name, (event) => event.preventDefault());

  const wheel = { up: 0, right: 0 };
  /** @param {WheelEvent} event */
  function turnWheel(event) {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with Ctrl.
    const unit = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 1 : event.ctrlKey ? 10 : NOTCH;
    wheel.up -= Math.max(-1, Math.min(1, event.deltaY / unit));
    wheel.right += Math.max(-1, Math.min(1, event.deltaX / unit));
    const [up, right] = [Math.trunc(wheel.up), Math.trunc(wheel.right)];
    [wheel.up, wheel.right] = [wheel.up - up, wheel.right - right];
    report({ kind: "wheel", up, right, ...place(event) });
  }
  canvas.addEventListener("wheel", turnWheel, { passive: false });

  addEventListener("keydown", (event) => {
    const { key, code, shiftKey: shift } = event;
    const isAltGraph = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
    const ctrl = (event.ctrlKey || event.metaKey) && !isAltGraph;
    const letter = (key > "~" ? code.slice(-1) : key).toLowerCase();
    const isTypedIntoField = event.isComposing || ["Unidentified", "Process", "Dead"].includes(key);
    // On a Mac, Option types signs such as brackets. Elsewhere Alt belongs to the browser's menus.
    const isForMenu = event.altKey && !isAltGraph && !(navigator.userAgent.includes("Mac") && key.length === 1);
    const isBrowsers = /^F\d/.test(key) || isForMenu || (ctrl && !(letter.length === 1 && SHORTCUTS.includes(letter)));
    if (isTypedIntoField || isBrowsers) return;
    event.preventDefault();
    report({ kind: "key", key, code, ctrl, shift }, true);
  });

  /** @type {string[]} */
  let typed = [];
  field.addEventListener("focus", () => (typed = [...(field.value = PADDING)]));
  field.addEventListener("input", () => {
    const now = [...field.value];
    const differs = typed.findIndex((character, index) => character !== now[index]);
    const same = differs < 0 ? typed.length : differs;
    for (const key of [...typed.slice(same).map(() => "Backspace"), ...now.slice(same)]) {
      report({ kind: "key", key, code: "", ctrl: false, shift: false });
    }
    typed = now;
  });
}

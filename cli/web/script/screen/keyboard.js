// Lets a game be played by keyboard: the focus follows the game, and the arrows move it across the table.

const OPEN_TAPS = "[data-tap]:not([data-held], [data-aside]), .tray .primary";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let isKeyboardInUse = false;

const openTaps = () =>
  document.querySelector("dialog[open]")
    ? []
    : /** @type {(HTMLElement | SVGElement)[]} */ ([...document.querySelectorAll(OPEN_TAPS)]);

/** @param {Element} element */
function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** Drawing replaces the element that had the focus, so it is handed on. */
export function focusNextTap() {
  const taps = isKeyboardInUse ? openTaps() : [];
  (taps.find((tap) => "hinted" in tap.dataset) ?? taps[0])?.focus();
}

/** @param {() => void} back what Escape does */
export function listenToKeyboard(back) {
  addEventListener("pointerdown", () => (isKeyboardInUse = false), true);
  addEventListener("keydown", () => (isKeyboardInUse = true), true);
  addEventListener("keydown", (event) => {
    const [taps, arrow] = [openTaps(), ARROWS[event.key]];
    if (!taps.length || event.altKey) return;
    if (event.key === "Escape") back();
    if (!arrow) return;
    event.preventDefault();
    const focused = taps.find((tap) => tap === document.activeElement);
    if (!focused) return focusNextTap();
    const [x, y] = middleOf(focused);
    const ahead = taps.flatMap((tap) => {
      const [toX, toY] = middleOf(tap);
      const along = (toX - x) * arrow[0] + (toY - y) * arrow[1];
      const across = Math.abs((toX - x) * arrow[1] + (toY - y) * arrow[0]);
      return along > 2 ? [{ tap, distance: along + 3 * across }] : [];
    });
    ahead.sort((one, other) => one.distance - other.distance)[0]?.tap.focus();
  });
}

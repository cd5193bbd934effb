// Every button of the play screen listens for `click`. This file makes one press give one click: browsers
// give none while a second finger is down, and two for a double click or a double tap.

import type { Point } from "../../src/client/index.ts";

/** A press that follows another this soon, in the same place, is the rest of a double press. */
const DOUBLE_PRESS = { ms: 500, pixels: 32 };
/** A finger that moves further than this many CSS pixels is dragging, not tapping. */
const TAP_SLOP = 12;

interface Press extends Point {
  atMs: number;
  target: EventTarget | null;
  by: "finger" | "mouse" | "key";
}

interface Finger {
  from: Point;
  lastY: number;
  dragged: boolean;
  /** Another finger was down at some time, so the browser will not take this one as a tap. */
  accompanied: boolean;
}

/** Listens within `screen` until `signal` aborts. */
export function listenToPresses(screen: HTMLElement, signal: AbortSignal): void {
  const options = { capture: true, passive: false, signal };
  const fingers = new Map<number, Finger>();
  let pointerType = "mouse";
  let last: Press | undefined;
  /** The time of the tap that is being turned into a click. A busy page handles it some time later. */
  let tappedAtMs: number | undefined;

  const clicked = (event: MouseEvent): void => {
    const { clientX: x, clientY: y, target, detail, timeStamp } = event;
    // A label passes its click on to its field, which is not a second press.
    if (last?.target instanceof Element && last.target !== target && fieldOf(last.target) === target) {
      last.target = target;
      return;
    }
    const by = detail === 0 ? "key" : pointerType === "mouse" ? "mouse" : "finger";
    const press: Press = { x, y, target, by, atMs: tappedAtMs ?? timeStamp };
    // A mouse counts its own clicks, at the speed that its user has set. Not every touch screen does.
    const repeated = by === "mouse" ? detail > 1 : last !== undefined && repeats(press, last);
    last = press;
    if (!repeated) return;
    event.preventDefault();
    event.stopPropagation();
  };

  const touched = ({ changedTouches, touches }: TouchEvent): void => {
    for (const { identifier, clientX: x, clientY: y } of changedTouches) {
      fingers.set(identifier, { from: { x, y }, lastY: y, dragged: false, accompanied: false });
    }
    if (touches.length > 1) for (const finger of fingers.values()) finger.accompanied = true;
  };

  const moved = (event: TouchEvent): void => {
    const thumbIsDown = [...event.touches].some(({ target }) => isThumbControl(target));
    for (const { identifier, clientX, clientY, target } of event.changedTouches) {
      const finger = fingers.get(identifier);
      if (!finger) continue;
      finger.dragged ||= Math.hypot(clientX - finger.from.x, clientY - finger.from.y) > TAP_SLOP;
      // A browser does not scroll a panel while another finger is on the stick, so this file scrolls it.
      const contents = thumbIsDown && target instanceof Element && target.closest("dialog .contents");
      if (contents && finger.dragged) {
        if (event.cancelable) event.preventDefault();
        contents.scrollBy(0, finger.lastY - clientY);
      }
      finger.lastY = clientY;
    }
  };

  const lifted = (event: TouchEvent): void => {
    for (const touch of event.changedTouches) {
      const finger = fingers.get(touch.identifier);
      fingers.delete(touch.identifier);
      if (event.type === "touchcancel" || !finger?.accompanied || finger.dragged) continue;
      // Some browsers may send a click of their own as well. Prevent it, or the tap would count twice.
      if (event.cancelable) event.preventDefault();
      tappedAtMs = event.timeStamp;
      tap(touch);
      tappedAtMs = undefined;
    }
  };

  screen.addEventListener("pointerdown", (event) => (pointerType = event.pointerType), options);
  // Ignore a key's auto-repeat, or Enter, held down on a button, would press it again and again.
  screen.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.repeat && event.preventDefault(),
    options,
  );
  screen.addEventListener("click", clicked, options);
  screen.addEventListener("touchstart", touched, { ...options, passive: true });
  screen.addEventListener("touchmove", moved, options);
  screen.addEventListener("touchend", lifted, options);
  screen.addEventListener("touchcancel", lifted, options);
}

function repeats(press: Press, last: Press): boolean {
  if (press.by !== last.by || press.atMs - last.atMs >= DOUBLE_PRESS.ms) return false;
  if (press.by === "key") return press.target === last.target;
  return Math.hypot(press.x - last.x, press.y - last.y) < DOUBLE_PRESS.pixels;
}

function tap({ target, clientX, clientY }: Touch): void {
  if (!(target instanceof Element) || isThumbControl(target) || target.closest(":disabled")) return;
  (fieldOf(target) ?? target.closest<HTMLElement>("button, input, a, summary"))?.focus({
    preventScroll: true,
  });
  target.dispatchEvent(
    new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }),
  );
}

function fieldOf(element: Element): HTMLElement | undefined {
  return element.closest("label")?.control ?? undefined;
}

/** The stick and the buttons beside it, which are held rather than clicked. */
function isThumbControl(target: EventTarget): boolean {
  return target instanceof Element && target.closest(".touch") !== null;
}

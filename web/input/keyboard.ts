import type { Point } from "../../src/client/index.ts";
import type { Slot } from "../play/slots.ts";
import { type Command, type InputHandlers, type Intent, openPanel } from "./intent.ts";

/** By position rather than by letter, so that they lie under the same fingers on every layout. */
const KEYS = {
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  strike: ["KeyJ"],
  dash: ["Space", "KeyK"],
  revive: ["KeyE"],
  interact: ["KeyF"],
};
const GAME_KEYS = new Set(Object.values(KEYS).flat());
const COMMANDS: Record<string, Command> = {
  KeyB: "bag",
  KeyM: "map",
  KeyP: "pet",
  Escape: "menu",
  Digit1: "attack",
  Digit2: "follow",
  Digit3: "stay",
};

const LEFT_BUTTON = 1;
const RIGHT_BUTTON = 2;

/** Listens to keys and the mouse until `signal` aborts. Returns a function that reads them. */
export function listenToKeyboard(
  canvas: HTMLElement,
  handlers: InputHandlers,
  slots: () => readonly Slot[],
  signal: AbortSignal,
): () => Intent {
  const held = new Set<string>();
  let buttons = 0;
  /**
   * Unknown until the mouse has moved. It is changed in place, so that a charge that is let go between two frames, or a
   * cast that has had to wait, goes where the pointer is by then.
   */
  let cursor: Point | undefined;

  const pressed = (event: KeyboardEvent): void => {
    // On a Mac, a key that is let go while Command is down gives no event, and would be held for ever.
    if (event.metaKey) blurred();
    // While a confirmation is open, leave every key to it, so that Escape closes it and not the panel under it.
    if (openPanel()?.role === "alertdialog") return;
    const typing = event.target instanceof HTMLInputElement && event.code !== "Escape";
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const casts = slots().some(({ key }) => key === event.code);
    const command = casts ? undefined : COMMANDS[event.code];
    if (!command && (openPanel() || !(casts || GAME_KEYS.has(event.code)))) return;
    event.preventDefault();
    if (!command) held.add(event.code);
    else if (!event.repeat) handlers.command(command);
    handlers.used("keyboard");
  };
  const released = (event: KeyboardEvent): void => {
    if (!held.delete(event.code)) return;
    // Prevent the default, or letting go of the space bar would click whichever button last had the focus.
    event.preventDefault();
    handlers.used("keyboard");
  };
  const track = ({ pointerType, clientX, clientY }: PointerEvent): void => {
    if (pointerType === "touch") return;
    cursor ??= { x: 0, y: 0 };
    cursor.x = clientX - canvas.clientWidth / 2;
    cursor.y = clientY - canvas.clientHeight / 2;
  };
  const pointed = (event: PointerEvent): void => {
    if (event.pointerType === "touch") return;
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    track(event);
    if (event.buttons === buttons) return;
    buttons = event.buttons;
    handlers.used("keyboard");
  };
  const blurred = (): void => {
    if (held.size === 0 && buttons === 0) return;
    held.clear();
    buttons = 0;
    handlers.used("keyboard");
  };

  addEventListener("keydown", pressed, { signal });
  addEventListener("keyup", released, { signal });
  // A key casts at the pointer even while that is over a button.
  addEventListener("pointermove", track, { signal });
  addEventListener("blur", blurred, { signal });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, pointed, { signal });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });

  const is = (action: keyof typeof KEYS): boolean => KEYS[action].some((code) => held.has(code));
  return () => ({
    move: { x: Number(is("right")) - Number(is("left")), y: Number(is("down")) - Number(is("up")) },
    cursor: buttons === 0 ? undefined : cursor,
    casts: new Map(slots().flatMap(({ id, key }) => (key && held.has(key) ? [[id, { cursor }]] : []))),
    strike: is("strike") || (buttons & LEFT_BUTTON) !== 0,
    dash: is("dash") || (buttons & RIGHT_BUTTON) !== 0,
    revive: is("revive"),
    interact: is("interact"),
  });
}

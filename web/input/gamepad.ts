import type { Point } from "../../src/client/index.ts";
import type { Slot } from "../play/slots.ts";
import { type Aiming, type Command, type InputHandlers, type Intent, openPanel } from "./intent.ts";

/** The buttons of the standard mapping, in order, by their names on an Xbox pad. */
const BUTTONS = [
  "a",
  "b",
  "x",
  "y",
  "lb",
  "rb",
  "lt",
  "rt",
  "view",
  "menu",
  "ls",
  "rs",
  "up",
  "down",
  "left",
  "right",
] as const;
type Button = (typeof BUTTONS)[number];

const COMMANDS: Partial<Record<Button, Command>> = {
  y: "bag",
  view: "map",
  menu: "menu",
  right: "pet",
  up: "attack",
  left: "follow",
  down: "stay",
};
const FOCUS_STEPS: Partial<Record<Button, number>> = { up: -1, left: -1, down: 1, right: 1 };
const DEAD_ZONE = 0.25;

/** A stick has no pointer to show where a throw would land, so one is aimed while held, and cast on release. */
function isAimedFirst({ definition, chargeMs }: Slot): boolean {
  return definition?.attack?.shape === "thrownPoint" && definition.side !== "self" && chargeMs === 0;
}

/** Returns a function to call on every frame, since a pad has no events. It also works the open panel. */
export function pollGamepad(handlers: InputHandlers, slots: () => readonly Slot[]): () => Intent {
  let before: Button[] = [];
  /**
   * The buttons that have been down since a panel was open. They are ignored, so that the press which closes a
   * panel does not also dash or revive.
   */
  let spent: Button[] = [];
  /** The ability that each button was pressed for. It stays so until that button is let go, even if the modifier is. */
  const chorded = new Map<Button, Slot>();
  return () => {
    const pad = navigator.getGamepads?.().find((each) => each?.connected);
    if (!pad) {
      chorded.clear();
      return {};
    }
    const held = BUTTONS.filter((_, index) => pad.buttons[index]?.pressed);
    const fresh = held.filter((button) => !before.includes(button));
    before = held;
    const move = tiltOf(pad.axes[0], pad.axes[1]);
    if (fresh.length > 0 || move) handlers.used("gamepad");
    const panel = openPanel();
    const released = [...chorded].filter(([button]) => !held.includes(button));
    for (const [button] of released) chorded.delete(button);
    for (const button of fresh) {
      const command = COMMANDS[button];
      const slot = slots().find(({ chord }) => chord?.[1] === button && held.includes(chord[0]));
      if (slot && !panel) chorded.set(button, slot);
      else if (panel && (!command || button in FOCUS_STEPS)) workPanel(panel, button);
      else if (command) handlers.command(command);
    }
    spent = panel ? held : spent.filter((button) => held.includes(button));
    if (panel) return {};
    // A trigger or a bumper that is a modifier does nothing else. Each has a twin among the face buttons.
    const taken = [...spent, ...chorded.keys(), ...slots().map(({ chord }) => chord?.[0])];
    const is = (...buttons: Button[]): boolean =>
      buttons.some((each) => held.includes(each) && !taken.includes(each));
    const aim = tiltOf(pad.axes[2], pad.axes[3]);
    const casts = new Map<string, Aiming>();
    for (const [, slot] of released) if (isAimedFirst(slot)) casts.set(slot.id, { aim });
    for (const slot of chorded.values()) casts.set(slot.id, { aim, isTentative: isAimedFirst(slot) });
    return {
      move,
      aim,
      casts,
      strike: is("x", "rt"),
      dash: is("a", "lt"),
      revive: is("b", "lb"),
      interact: is("rb"),
    };
  };
}

function tiltOf(x = 0, y = 0): Point | undefined {
  return Math.hypot(x, y) > DEAD_ZONE ? { x, y } : undefined;
}

function workPanel(panel: HTMLDialogElement, button: Button): void {
  const controls = [...panel.querySelectorAll<HTMLElement>("button:enabled, a, summary, [type=checkbox]")];
  const focused = controls.findIndex((control) => control.matches(":focus"));
  const step = FOCUS_STEPS[button];
  if (step) controls.at((focused + step) % controls.length)?.focus();
  else if (button === "a") controls[focused]?.click();
  else if (button === "b") panel.close();
}

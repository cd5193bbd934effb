import type { PetOrder, Point } from "../../src/client/index.ts";

/** What one device is asking for just now. */
export interface Intent {
  move?: Point;
  /** A direction. With neither this nor `cursor`, a strike finds its own target. */
  aim?: Point;
  /** The mouse, in CSS pixels from the centre of the screen. */
  cursor?: Point;
  strike?: boolean;
  dash?: boolean;
  revive?: boolean;
  interact?: boolean;
}

export type Device = "keyboard" | "gamepad" | "touch";
export type PanelName = "bag" | "map" | "pet" | "menu";
export type Command = PanelName | PetOrder;

export interface InputHandlers {
  /** Call on each input event. The device is read at once, since a quick tap may be over by the next frame. */
  used(device: Device): void;
  command(command: Command): void;
}

/** The dialog on top: a panel, or a question that was asked from one. */
export function openPanel(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")].at(-1);
}

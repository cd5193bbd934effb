import type { PetOrder, Point } from "../../src/client/index.ts";

/** With neither `aim` nor `cursor`, an attack finds its own target. */
export interface Aiming {
  /** A direction, as the tilt of a stick. */
  aim?: Point;
  /** The mouse, in CSS pixels from the centre of the screen. */
  cursor?: Point;
  /** It is being aimed, and is not to be cast yet. */
  isTentative?: boolean;
}

/** What one device is asking for just now. Its own aim is for the strike and the dash. */
export interface Intent extends Aiming {
  move?: Point;
  /** The abilities whose own controls are held, by id. */
  casts?: ReadonlyMap<string, Aiming>;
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

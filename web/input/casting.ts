// Turns held controls into casts: one for each press, but for the attack, which repeats. A charge lasts for as long as
// its control is held, so whatever lets a control go looses it.

import type { Game, Point } from "../../src/client/index.ts";
import type { AbilityDefinition, Slot } from "../play/slots.ts";
import { type Aim, aimFor } from "./aiming.ts";
import type { Aiming } from "./intent.ts";

/** A tap waits this long for the cast before it to end. */
const WAITS_MS = 700;
/** A press counts if the cooldown ends this soon. */
const EARLY_MS = 200;
/** By now the SDK has begun a cast, or has given it up. */
const BEGINS_MS = 160;

interface Press {
  aiming: Aiming;
  isHeld: boolean;
  /** Once it is let go, it is cast by this time or not at all. */
  untilMs: number;
  /** The player has been shown that it cannot be cast. */
  isRefused: boolean;
  sentAtMs?: number;
  hasBegun: boolean;
}

/** Is told of an ability that was pressed in vain, and why, in words for the player. */
export type Refuse = (slot: Slot, reason: string) => void;

type OwnSlot = Slot & { definition: AbilityDefinition };

export class Casting {
  readonly #game: Game;
  readonly #offsetOf: (cursor: Point) => Point;
  readonly #refuse: Refuse;
  readonly #presses = new Map<string, Press>();
  /** The controls that were down when `letGo` was called. They count again once they have been released. */
  #spent: string[] = [];
  #held: string[] = [];

  constructor(game: Game, offsetOf: (cursor: Point) => Point, refuse: Refuse) {
    this.#game = game;
    this.#offsetOf = offsetOf;
    this.#refuse = refuse;
  }

  /** Call on each frame and each change. Returns whether a cast is waiting its turn, which the swing must not take. */
  play(slots: readonly Slot[], controls: ReadonlyMap<string, Aiming>, nowMs: number): boolean {
    this.#held = [...controls.keys()];
    this.#spent = this.#spent.filter((id) => controls.has(id));
    const own = slots.filter((slot): slot is OwnSlot => slot.definition !== undefined && !slot.auto);
    for (const id of this.#presses.keys()) if (!own.some((slot) => slot.id === id)) this.#presses.delete(id);
    const charging = own.find(({ charge }) => charge !== null);
    for (const slot of own)
      this.#follow(slot, this.#spent.includes(slot.id) ? undefined : controls.get(slot.id), charging, nowMs);
    // A charge can begin just after its control was let go.
    if (charging && !this.#presses.has(charging.id)) this.#loose(charging, {});

    const waiting = own.filter((slot) => this.#isWaiting(slot));
    const next = waiting.find(({ role }) => role !== "attack") ?? waiting[0];
    // The SDK begins a cast on its next step. Another one sent before that would find it busy, and be lost.
    const isBeginning = [...this.#presses.values()].some((press) => isYetToBegin(press, nowMs));
    if (next?.readyInMs === 0 && this.#game.me.state === "idle" && !isBeginning) this.#cast(next, nowMs);
    return next !== undefined;
  }

  /** Treats every control as released, at the next `play`. */
  letGo(held: Iterable<string> = this.#held): void {
    this.#spent = [...held];
  }

  /** Where the ability of a control would go just now. */
  aimOf(ability: AbilityDefinition, aiming: Aiming): Aim {
    return aimFor(this.#game, ability, aiming, this.#offsetOf);
  }

  #follow(slot: OwnSlot, aiming: Aiming | undefined, charging: Slot | undefined, nowMs: number): void {
    let press = this.#presses.get(slot.id);
    if (aiming && !press?.isHeld) {
      press = { aiming, isHeld: true, untilMs: nowMs + WAITS_MS, isRefused: false, hasBegun: false };
      this.#presses.set(slot.id, press);
      const obstacle = obstacleTo(this.#game, slot);
      if (obstacle) this.#showRefusal(slot, press, obstacle);
    }
    if (!press) return;
    if (aiming) press.aiming = aiming;
    const isReleased = press.isHeld && !aiming;
    press.isHeld = aiming !== undefined;
    if (press.sentAtMs === undefined) {
      if (press.isHeld || (!press.isRefused && nowMs < press.untilMs)) return;
      this.#showRefusal(slot, press, obstacleTo(this.#game, slot) ?? "you are busy");
      this.#presses.delete(slot.id);
      return;
    }
    // The SDK looses whichever charge is held, and that may be another's.
    const mustLoose = charging ? charging === slot && !press.isHeld : isReleased && slot.chargeMs > 0;
    if (mustLoose) this.#loose(slot, press.aiming);
    const { me } = this.#game;
    press.hasBegun ||= me.ability === slot.id || slot.readyInMs > 0;
    if (isYetToBegin(press, nowMs)) return;
    if (!press.hasBegun && slot.definition.direct && slot.definition.side !== "self")
      this.#showRefusal(slot, press, "no target in reach");
    // The SDK looses on its next step. Until then the press stays, or `play` would loose again without its aim.
    if (!press.isHeld && slot.charge === null) this.#presses.delete(slot.id);
    else if (press.isHeld && slot.role === "attack" && me.ability !== slot.id)
      // Letting go between two repeats is no failed press, and asks for no more.
      Object.assign(press, { sentAtMs: undefined, hasBegun: false, isRefused: true });
  }

  #isWaiting(slot: Slot): boolean {
    const press = this.#presses.get(slot.id);
    return press !== undefined && press.sentAtMs === undefined && !obstacleTo(this.#game, slot);
  }

  #cast(slot: OwnSlot, nowMs: number): void {
    const press = this.#presses.get(slot.id) as Press;
    const { direction, ...marks } = this.aimOf(slot.definition, press.aiming);
    press.sentAtMs = nowMs;
    this.#game.cast(slot.id, direction, { ...marks, hold: press.isHeld && slot.chargeMs > 0 });
  }

  #loose({ definition }: OwnSlot, aiming: Aiming): void {
    const { direction, ...marks } = this.aimOf(definition, aiming);
    this.#game.loose(direction, marks);
  }

  #showRefusal(slot: Slot, press: Press, reason: string): void {
    if (!press.isRefused) this.#refuse(slot, reason);
    press.isRefused = true;
  }
}

function isYetToBegin({ sentAtMs, hasBegun }: Press, nowMs: number): boolean {
  return sentAtMs !== undefined && !hasBegun && nowMs - sentAtMs < BEGINS_MS;
}

/** Why it could not be cast even once the player is free, if it could not. */
export function obstacleTo({ me }: Pick<Game, "me">, slot: Slot): string | undefined {
  const { role, definition, affordable, readyInMs } = slot;
  const moves = definition ? definition.attack?.shape === "lunge" : role === "dash";
  if (me.state === "downed" || me.state === "dead") return "you are down";
  if (me.hold === "stunned" || (moves && me.hold !== null)) return `you are ${me.hold}`;
  if (readyInMs > EARLY_MS) return "not ready yet";
  return affordable ? undefined : "not enough energy";
}

import { NEVER } from "../math/time.ts";
import type { AbilityOutline } from "./definitions/ability.ts";

export const NPC_PHASES = ["idle", "telegraph", "active", "recovery", "stagger", "dead"] as const;
export type NpcPhase = (typeof NPC_PHASES)[number];

/** Only a player is ever downed, and only an NPC staggers. */
export type Phase = NpcPhase | "downed";

/** What the phase machine runs on. The host's entities are casters, and so is a client's predicted player. */
export interface Caster<Castable extends AbilityOutline = AbilityOutline> {
  phase: Phase;
  phaseStartedTick: number;
  phaseEndsTick: number;
  /** The latest that it has cast. That is under way only while `isCasting`. */
  ability: Castable | null;
  /** When that cast was due to start, which is later than it did if a client's command came early. */
  dueTick: number;
  /** Its next cast is due no sooner than this. */
  freeTick: number;
  /** When each of its abilities comes off its cooldown, by the ability's index. */
  readyTicks: number[];
}

/** A player's casts cost energy. It is below 0 while they owe for one that the host's slack has let in early. */
export interface Energy {
  energy: number;
}

export function isCasting({ phase }: Caster): boolean {
  return phase === "telegraph" || phase === "active" || phase === "recovery";
}

/** The ability under way. Ask only of one that is casting. */
export function abilityOf<Castable extends AbilityOutline>(caster: Caster<Castable>): Castable {
  return caster.ability as Castable;
}

export function isDashing(caster: Caster): boolean {
  return caster.phase === "active" && abilityOf(caster).shape === "dash";
}

/** A charge is a telegraph with no end, until its player lets go. With an `id`, it must be of that ability. */
export function isCharging({ phase, phaseEndsTick, ability }: Caster, id?: string): boolean {
  return phase === "telegraph" && phaseEndsTick === NEVER && (id === undefined || id === ability?.id);
}

export function isFallen({ phase }: Caster): boolean {
  return phase === "downed" || phase === "dead";
}

export function readyTickOf({ readyTicks }: Caster, { index }: AbilityOutline): number {
  return readyTicks[index] ?? 0;
}

export const PLAYER_STATES = ["idle", "dashing", "windup", "active", "recovery", "downed", "dead"] as const;
export type PlayerState = (typeof PLAYER_STATES)[number];

/** As `isFallen`, for a player as a client sees them. */
export function isFallenState<Seen extends { state: PlayerState }>(
  seen: Seen,
): seen is Seen & { state: "downed" | "dead" } {
  return seen.state === "downed" || seen.state === "dead";
}

/** A player's phase, under the name that clients know it by. */
export function playerStateOf(player: Caster): PlayerState {
  if (isDashing(player)) return "dashing";
  return player.phase === "telegraph" ? "windup" : (player.phase as PlayerState);
}

// The player's machine. The owner runs it to predict, with no slack; the host runs it on the commands
// that arrive, with enough slack for jitter.
//
//   idle ─strike─► windup ─► active ─► recovery ─► idle
//     └─dash─► dashing ◄─dash─┘ (from windup only, which cancels the swing)
//
// An action that the slack lets in early still starts the clock from when it was due. So the time is
// owed back, and pressing faster than the rules allow gains nothing.

export const PLAYER_STATES = ["idle", "dashing", "windup", "active", "recovery", "downed", "dead"] as const;
export type PlayerState = (typeof PLAYER_STATES)[number];

type SwingKind = "combat" | "harvest";

export interface SwingTicks {
  readonly windup: number;
  readonly active: number;
  readonly recovery: number;
}

export interface VerbTicks extends Readonly<Record<SwingKind, SwingTicks>> {
  readonly dash: number;
  readonly dashCooldown: number;
}

export interface Verbs {
  state: PlayerState;
  phaseEndsTick: number;
  swingKind: SwingKind;
  /** When the latest swing was due to start. */
  swingStartTick: number;
  /** When the next swing is due. */
  freeTick: number;
  dashReadyTick: number;
}

export function advanceVerbs(verbs: Verbs, tick: number, ticks: VerbTicks): void {
  const swing = verbs.swingKind === "combat" ? ticks.combat : ticks.harvest;
  if (verbs.state === "windup" && tick >= verbs.phaseEndsTick) {
    verbs.state = "active";
    verbs.phaseEndsTick += swing.active;
  }
  if (verbs.state === "active" && tick >= verbs.phaseEndsTick) {
    verbs.state = "recovery";
    verbs.phaseEndsTick += swing.recovery;
  }
  if ((verbs.state === "recovery" || verbs.state === "dashing") && tick >= verbs.phaseEndsTick) {
    verbs.state = "idle";
  }
}

export function startSwing(
  verbs: Verbs,
  tick: number,
  ticks: VerbTicks,
  kind: SwingKind,
  slack: number,
): boolean {
  if (isFallen(verbs) || isSwinging(verbs) || tick + slack < verbs.freeTick) return false;
  const swing = ticks[kind];
  verbs.state = "windup";
  verbs.phaseEndsTick = tick + swing.windup;
  verbs.swingKind = kind;
  verbs.swingStartTick = Math.max(tick, verbs.freeTick);
  verbs.freeTick = verbs.swingStartTick + swing.windup + swing.active + swing.recovery;
  return true;
}

/** Takes back a swing that has not landed, and the time that it would have cost. */
export function cancelSwing(verbs: Verbs): void {
  if (!isSwinging(verbs)) return;
  verbs.state = "idle";
  verbs.freeTick = verbs.swingStartTick;
}

export function startDash(verbs: Verbs, tick: number, ticks: VerbTicks, slack: number): boolean {
  if (isFallen(verbs) || verbs.state === "active" || tick + slack < verbs.dashReadyTick) return false;
  if ((verbs.state === "recovery" || verbs.state === "dashing") && tick + slack < verbs.phaseEndsTick) {
    // Too early to have been pressed after this phase. It may still be a dash out of the windup, come late.
    const { active, recovery } = ticks[verbs.swingKind];
    const sinceWindup = tick - (verbs.phaseEndsTick - recovery - active);
    if (verbs.state === "dashing" || sinceWindup >= slack) return false;
  }
  cancelSwing(verbs);
  verbs.state = "dashing";
  verbs.phaseEndsTick = tick + ticks.dash;
  verbs.freeTick = Math.max(verbs.freeTick, verbs.phaseEndsTick);
  verbs.dashReadyTick = Math.max(tick, verbs.dashReadyTick) + ticks.dashCooldown;
  return true;
}

export function isFallen(verbs: { state: PlayerState }): boolean {
  return verbs.state === "downed" || verbs.state === "dead";
}

function isSwinging(verbs: Verbs): boolean {
  return verbs.state === "windup" || verbs.state === "active";
}

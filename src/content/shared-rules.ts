import type { Arc } from "../sim/combat/arc.ts";
import type { SwingTicks, VerbTicks } from "../sim/combat/verbs.ts";
import { cosTurns } from "../sim/math/angle.ts";
import { sortedEntries } from "../sim/math/hash.ts";
import { TICK_SECS, ticksFromMs, ticksFromSecs } from "../sim/math/time.ts";
import type { PublicAttack, PublicContent, PublicEnemy } from "./public.ts";
import type { AttackContent } from "./schema/enemy.ts";
import type { Item, Recipe } from "./schema/item.ts";
import type { LandTemplate } from "./schema/land.ts";

/** The content that both the host and its clients play by, compiled once into ticks and tables. */
export interface SharedRules {
  readonly content: PublicContent;
  readonly verbs: VerbTicks;
  /** A player's swing, with the host's tolerances included. */
  readonly swing: Arc;
  readonly looks: ReadonlyMap<string, EnemyLook>;
  readonly items: ReadonlyMap<string, Item>;
  readonly recipes: ReadonlyMap<string, Recipe>;
  readonly lands: ReadonlyMap<string, LandTemplate>;
}

/** What anyone can see of a type of enemy. */
interface EnemyLook {
  readonly radius: number;
  readonly attacks: readonly Attack[];
}

export interface Attack extends Arc {
  readonly id: string;
  readonly shape: AttackContent["shape"];
  readonly damage: number;
  /** It is cast on the caster or its allies. */
  readonly harmless: boolean;
  readonly range: number;
  readonly arcDegrees: number;
  readonly telegraphTicks: number;
  readonly activeTicks: number;
  readonly recoveryTicks: number;
  readonly cooldownTicks: number;
  /** How far the body goes while the attack is active, walls allowing. */
  readonly travel: number;
  readonly aimLockTicks: number;
  readonly chainedLunges: number;
  readonly chainTelegraphTicks: number;
  readonly knockbackDistance: number;
  readonly knockbackTicks: number;
}

export function compileSharedRules(content: PublicContent): SharedRules {
  const { combat, movement, harvest } = content;
  return {
    content,
    verbs: {
      combat: swingTicks(combat),
      harvest: swingTicks(harvest),
      dash: ticksFromMs(movement.dashMs),
      dashCooldown: ticksFromMs(movement.dashCooldownMs),
    },
    swing: {
      radius: combat.baseRange + combat.rangeTolerance,
      cosHalfArc: cosOfHalf(combat.baseArc + 2 * combat.arcTolerance),
    },
    looks: new Map(sortedEntries(content.enemies).map(([type, enemy]) => [type, compileLook(enemy)])),
    items: new Map(sortedEntries(content.items)),
    recipes: new Map(sortedEntries(content.recipes)),
    lands: new Map(sortedEntries(content.lands)),
  };
}

function swingTicks(swing: Record<`swing${"Windup" | "Active" | "Recovery"}Ms`, number>): SwingTicks {
  const windup = ticksFromMs(swing.swingWindupMs);
  // The time to landing is rounded as a whole, so that two roundings cannot add a tick to it.
  const active = ticksFromMs(swing.swingWindupMs + swing.swingActiveMs) - windup;
  return { windup, active, recovery: ticksFromMs(swing.swingRecoveryMs) };
}

function cosOfHalf(degrees: number): number {
  return cosTurns(Math.min(degrees, 360) / 720);
}

export function compileLook(enemy: PublicEnemy): EnemyLook {
  return { radius: enemy.radius, attacks: enemy.attacks.map(compileAttack) };
}

function compileAttack(attack: PublicAttack, index: number): Attack {
  const activeTicks = ticksFromMs(attack.activeMs);
  const step = attack.shape === "arc" ? attack.lungeDistance : 0;
  return {
    id: attack.attackId ?? (index === 0 ? attack.shape : `${attack.shape}${index + 1}`),
    shape: attack.shape,
    damage: attack.damage,
    harmless: attack.harmless ?? false,
    range: attack.range,
    radius: attack.radius,
    arcDegrees: attack.arc,
    cosHalfArc: cosOfHalf(attack.arc),
    telegraphTicks: ticksFromMs(attack.telegraphMs),
    activeTicks,
    recoveryTicks: ticksFromMs(attack.recoveryMs),
    cooldownTicks: ticksFromMs(attack.cooldownMs),
    travel: attack.shape === "lunge" ? attack.lungeSpeed * activeTicks * TICK_SECS : step,
    aimLockTicks: ticksFromMs(attack.aimLockMs),
    chainedLunges: attack.chain?.lunges ?? 0,
    chainTelegraphTicks: ticksFromMs(attack.chain?.telegraphMs ?? 0),
    knockbackDistance: attack.knockback?.distance ?? 0,
    knockbackTicks: ticksFromSecs(attack.knockback?.secs ?? 0),
  };
}

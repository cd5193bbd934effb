import type { GameRules } from "../game/definition.ts";
import { sortedEntries } from "../math/hash.ts";
import { roundedProduct } from "../math/rounding.ts";
import { ticksFromMs, ticksFromSecs } from "../math/time.ts";
import type { BuiltContent } from "../nav/bake.ts";
import type { BakedMeshes } from "../nav/mesh.ts";
import { publicContent } from "./public.ts";
import type { Content } from "./schema/content.ts";
import type { EnemyContent } from "./schema/enemy.ts";
import { type Attack, compileLook, compileSharedRules, type SharedRules } from "./shared-rules.ts";

/** Everything that the host plays by. Worlds share one, and never change it. */
export interface Rules extends SharedRules {
  readonly ai: Content["enemy-ai"];
  readonly tide: Content["tide"];
  /** The lands that the tide can bring, sorted. */
  readonly pool: readonly string[];
  /** Sorted by id. An enemy's `type` is an index into this. */
  readonly enemyTypes: readonly EnemyType[];
  /** Empty unless a build has baked them. */
  readonly navmeshes: BakedMeshes;
  /** A project's game.ts. */
  readonly game: GameRules | undefined;
  readonly reviveHp: number;
  readonly ticks: Readonly<ReturnType<typeof durations>>;
}

export interface EnemyType {
  readonly id: string;
  readonly hp: number;
  readonly radius: number;
  readonly moveSpeed: number;
  readonly patrolSpeed: number;
  readonly preferredRange: number;
  readonly backpedalsWhenClosed: boolean;
  readonly attacks: readonly EnemyAttack[];
}

export interface EnemyAttack extends Attack {
  /** A hit on its telegraph staggers at once. */
  readonly interruptible: boolean;
  /** The density cap counts it. */
  readonly capped: boolean;
}

export function compileRules(content: BuiltContent, game?: GameRules): Rules {
  return {
    ...compileSharedRules(publicContent(content)),
    ai: content["enemy-ai"],
    tide: content.tide,
    pool: poolOf(content),
    enemyTypes: sortedEntries(content.enemies).map(([id, enemy]) => compileEnemy(id, enemy)),
    navmeshes: content.navmeshes ?? {},
    reviveHp: Math.max(1, roundedProduct(content.combat.maxHp, content.combat.reviveHPFraction)),
    ticks: durations(content),
    game,
  };
}

export function poolOf(content: Pick<Content, "tide" | "lands">): string[] {
  return [...new Set(content.tide.pool ?? Object.keys(content.lands))].sort();
}

/** An enemy type's index, or -1. */
export function typeIndex(rules: Rules, id: string): number {
  return rules.enemyTypes.findIndex((type) => type.id === id);
}

function durations({ combat, movement, "enemy-ai": ai }: Content) {
  return {
    commandSlack: ticksFromMs(combat.commandSlackMs),
    staggerDiminish: ticksFromMs(combat.staggerDiminishMs),
    stagger: ticksFromMs(combat.staggerMs),
    staggerImmunity: ticksFromMs(combat.staggerImmunityMs),
    knockback: ticksFromMs(combat.knockbackMs),
    bleedOut: ticksFromMs(combat.bleedOutMs),
    revive: ticksFromMs(combat.reviveChannelMs),
    disconnectLinger: ticksFromMs(combat.disconnectLingerMs),
    moveBank: ticksFromMs(movement.moveBankMs),
    leashHold: ticksFromSecs(ai.leashHoldSecs),
    deAggro: ticksFromSecs(ai.deAggroSecs),
    patrolPause: ticksFromSecs(ai.patrolPauseSecs),
    deathLinger: ticksFromSecs(ai.deathLingerSecs),
  };
}

function compileEnemy(id: string, enemy: EnemyContent): EnemyType {
  return {
    id,
    hp: enemy.hp,
    radius: enemy.radius,
    moveSpeed: enemy.moveSpeed,
    patrolSpeed: enemy.patrolSpeed ?? enemy.moveSpeed / 2,
    preferredRange: enemy.preferredRange,
    backpedalsWhenClosed: enemy.backpedalsWhenClosed,
    attacks: compileLook(enemy).attacks.map((attack, index) => {
      const capped = enemy.attacks[index]?.uninterruptible ?? !enemy.interruptible;
      return { ...attack, capped, interruptible: enemy.interruptible && !capped };
    }),
  };
}

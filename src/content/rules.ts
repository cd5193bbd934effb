import { MAX_ENTITIES } from "../sim/land/capacity.ts";
import { sortedEntries } from "../sim/math/hash.ts";
import { roundedProduct } from "../sim/math/rounding.ts";
import { ticksFromMs, ticksFromSecs } from "../sim/math/time.ts";
import type { BakedMeshes, BuiltContent } from "../sim/nav/baked.ts";
import type { GameRules } from "../sim/script/definition.ts";
import { checkPopulation } from "./checks/population.ts";
import { publicContent, publicEnemy } from "./public.ts";
import type { Content } from "./schema/content.ts";
import type { EnemyContent } from "./schema/enemy.ts";
import { type Attack, compileLook, compileSharedRules, type SharedRules } from "./shared-rules.ts";
import { type Ability, compileAbility, compileEffects, type Effect } from "./tactical/abilities.ts";
import { type Brain, compileBrains } from "./tactical/brain.ts";
import type { AiContent } from "./tactical/schema/ai.ts";
import type { Pack } from "./tactical/schema/encounter.ts";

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
  readonly effects: ReadonlyMap<string, Effect>;
  readonly packs: ReadonlyMap<string, Pack>;
  readonly searchesPerTick: number;
  /** Unbounded for content over the limit, which only an older release's replay has. It must play as it did. */
  readonly maxEntities: number;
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
  /** None for a flat enemy, one for a tactical one, and one for each phase of a boss. */
  readonly brains: readonly Brain[];
  readonly pet: boolean;
  /** Multiplies the push that a crowd gives it. */
  readonly give: number;
}

export interface EnemyAttack extends Attack {
  /** A hit on its telegraph staggers at once. */
  readonly interruptible: boolean;
  /** The density cap counts it. */
  readonly capped: boolean;
  /** What it does in place of plain damage, if it is a tactical enemy's. */
  readonly ability: Ability | null;
}

export function compileRules(content: BuiltContent, game?: GameRules): Rules {
  return {
    ...compileSharedRules(publicContent(content)),
    ai: content["enemy-ai"],
    tide: content.tide,
    pool: poolOf(content),
    enemyTypes: sortedEntries(content.enemies).map(([id, enemy]) => compileEnemy(id, enemy, content.ai)),
    effects: compileEffects(content.ai),
    packs: new Map(sortedEntries(content.ai.packs)),
    searchesPerTick: content.ai.settings.searchesPerTick,
    navmeshes: content.navmeshes ?? {},
    maxEntities: checkPopulation(content).next().done ? MAX_ENTITIES : Number.POSITIVE_INFINITY,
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

function durations({ combat, movement, "enemy-ai": ai, ai: { settings } }: Content) {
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
    corpse: ticksFromSecs(settings.corpseSecs),
    petResummon: ticksFromSecs(settings.petResummonSecs),
  };
}

const GIVE = { low: 1.5, medium: 1, high: 0.5, critical: 0.1 };

function compileEnemy(id: string, enemy: EnemyContent, ai: AiContent): EnemyType {
  const look = publicEnemy(enemy, ai);
  const brains = compileBrains(enemy, ai);
  return {
    id,
    hp: enemy.hp,
    radius: enemy.radius,
    moveSpeed: enemy.moveSpeed,
    patrolSpeed: enemy.patrolSpeed ?? enemy.moveSpeed / 2,
    preferredRange: enemy.preferredRange,
    backpedalsWhenClosed: enemy.backpedalsWhenClosed,
    brains,
    pet: enemy.pet,
    give: GIVE[brains[0]?.controller.avoidancePriority ?? "medium"],
    attacks: compileLook(look).attacks.map((attack, index) => {
      const ability = brains.length > 0 ? compileAbility(attack.id, ai) : null;
      const committed = look.attacks[index]?.uninterruptible ?? !enemy.interruptible;
      const interruptible = (ability !== null || enemy.interruptible) && !committed;
      // A spread would give each attack a shape of its own, and V8 would then box every read of its range.
      return Object.assign(attack, { capped: committed && !attack.harmless, interruptible, ability });
    }),
  };
}

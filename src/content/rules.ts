// The compiler: checked content in, and the sim's definitions out.

import type { AiTuning } from "../sim/core/definitions/brain.ts";
import { type Definitions, type EntityType, MAX_ENTITIES } from "../sim/core/definitions/index.ts";
import { roundedProduct } from "../sim/math/rounding.ts";
import { ticksFromMs, ticksFromSecs } from "../sim/math/time.ts";
import { pointFrom } from "../sim/math/vector.ts";
import { MAX_DOCKS, type TideDefinitions } from "../sim/modules/tide/definitions.ts";
import type { GameRules } from "../sim/script/definition.ts";
import type { BuiltContent } from "./built.ts";
import { checkPopulation } from "./checks/population.ts";
import { compileEffect } from "./compile/abilities.ts";
import { compileNpcType } from "./compile/npc-types.ts";
import { publicContent } from "./public.ts";
import type { Content } from "./schema/content.ts";
import { compileEach, compileSharedRules, type SharedRules } from "./shared-rules.ts";

/** The definitions of a game that has all four modules, and beside them what its clients play by. */
export type Rules = SharedRules & Definitions & Required<Pick<Definitions, "tide" | "harvest" | "pets">>;

export function compileRules(content: BuiltContent, game?: GameRules): Rules {
  const { combat, movement, harvest, home, ai } = content;
  const shared = compileSharedRules(publicContent(content));
  const npcTypes = compileEach(content.enemies, (enemy, id) => compileNpcType(id, enemy, ai));
  return {
    ...shared,
    areas: [
      { name: "home", rows: home.rows, safe: true, heals: true, allowsCrafting: true },
      ...Array.from({ length: MAX_DOCKS }, () => null),
    ],
    start: { area: 0, ...pointFrom(home.spawn) },
    player: playerType(content, shared),
    npcTypes,
    widestRadius: [...npcTypes.values()].reduce(
      (widest, { radius }) => Math.max(widest, radius),
      movement.radius,
    ),
    // Content over the limit can only be an older release's replay, which must play as it did.
    maxEntities: checkPopulation(content).next().done ? MAX_ENTITIES : Number.POSITIVE_INFINITY,
    effects: compileEach(ai.effects, compileEffect),
    packs: compileEach(ai.packs, (pack) => pack),
    combat: { ...combat, reviveHp: Math.max(1, roundedProduct(combat.maxHp, combat.reviveHPFraction)) },
    movement,
    ai: aiTuning(content),
    ticks: durations(content),
    navmeshes: content.navmeshes ?? {},

    tide: tideDefinitions(content, shared),
    harvest: {
      swing: shared.harvestSwing,
      reach: harvest.reach + combat.rangeTolerance,
      unitsPerSwing: harvest.unitsPerSwing,
    },
    pets: {
      types: new Map([...npcTypes].filter(([id]) => content.enemies[id]?.pet)),
      resummonTicks: ticksFromSecs(ai.settings.petResummonSecs),
    },
    game,
  };
}

export function poolOf(content: Pick<Content, "tide" | "lands">): string[] {
  return [...new Set(content.tide.pool ?? Object.keys(content.lands))].sort();
}

function playerType({ combat, movement }: Content, { swing, dash, harvestSwing }: SharedRules): EntityType {
  return {
    id: "player",
    hp: combat.maxHp,
    radius: movement.radius,
    moveSpeed: movement.moveSpeed,
    abilities: [swing, dash, harvestSwing],
    patrolSpeed: 0,
    preferredRange: 0,
    backpedalsWhenClosed: false,
    brains: [],
    give: 0,
  };
}

function aiTuning({ "enemy-ai": flat, ai }: Content): AiTuning {
  const senses = { radius: flat.aggroRadius, leash: flat.leashRadius };
  return { ...flat, senses, searchesPerTick: ai.settings.searchesPerTick };
}

function tideDefinitions(content: Content, { islands }: SharedRules): TideDefinitions {
  return {
    ...islands,
    ...content.tide,
    pool: poolOf(content),
    crossingRadius: content["land-dock"].crossingRadius,
    guardDensity: content["enemy-ai"].guardDensityByBand,
    patrolRadius: content["enemy-ai"].patrolRadius,
  };
}

function durations({ combat, movement, "enemy-ai": ai, ai: { settings } }: Content): Definitions["ticks"] {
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
  };
}

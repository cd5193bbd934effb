// Makes the sim's definitions of checked content and its analysis. A worker does this at each start, so it
// imports no check and no schema.

import { show } from "../faults/wording.ts";
import type { Place } from "../sim/core/definitions/action.ts";
import type { AiTuning } from "../sim/core/definitions/brain.ts";
import { isBuiltIn } from "../sim/core/definitions/class.ts";
import { type Definitions, type EntityType, MAX_ENTITIES } from "../sim/core/definitions/index.ts";
import { areaOfPlace } from "../sim/core/definitions/object.ts";
import { MAX_PLAYER_NUMBER, npcId } from "../sim/core/ids.ts";
import { PLAYERS_TEAM } from "../sim/core/teams.ts";
import { ticksFromMs, ticksFromSecs } from "../sim/math/time.ts";
import { pointFrom } from "../sim/math/vector.ts";
import { MAX_DOCKS, type TideDefinitions } from "../sim/modules/tide/definitions.ts";
import type { GameRules } from "../sim/script/definition.ts";
import type { Analysis } from "./analysis.ts";
import type { BuiltContent } from "./built.ts";
import { compileEffect } from "./compile/abilities.ts";
import { compileObjects, HOME_AREA, walkableRows } from "./compile/areas.ts";
import { compileNpcType } from "./compile/npc-types.ts";
import { publicContent } from "./public.ts";
import type { Content } from "./schema/content.ts";
import { DEFAULT_PACES } from "./schema/pace.ts";
import { compileEach, compileSharedRules, type SharedRules } from "./shared-rules.ts";

/** A game's definitions, and beside them what its clients play by. */
export type Rules = SharedRules & Definitions;

export function assembleRules(content: BuiltContent, analysis: Analysis, game?: GameRules): Rules {
  const { combat, movement, harvest, ai } = content;
  const shared = compileSharedRules(publicContent(content, analysis.dataHash), ai.abilities);
  const npcTypes = compileEach(content.enemies, (enemy, id) =>
    compileNpcType(id, enemy, ai, analysis.usualSlots),
  );
  const areas = areaPlaces(shared);
  const tide = tideDefinitions(content, shared);
  return {
    ...shared,
    areas,
    start: startOf(content, areas),
    onDeath: content.world?.onDeath ?? "respawn",
    // The tide's lands have the other four lanes, so with them these enemies come after the last possible pet.
    firstEnemyId: tide ? npcId(0, MAX_PLAYER_NUMBER + 1) : npcId(1, 0),
    player: playerType(content, shared),
    defaultClass: content.world?.defaultClass ?? null,
    unfitToGrant: new Map(analysis.unfitToGrant),
    npcTypes,
    unfitAsFoes: new Map(analysis.unfitAsFoes),
    widestRadius: [...npcTypes.values()].reduce(
      (widest, { radius }) => Math.max(widest, radius),
      movement.radius,
    ),
    // Content over the limit can only be an older release's replay, which must play as it did.
    maxEntities: analysis.fitsSession ? MAX_ENTITIES : Number.POSITIVE_INFINITY,
    teams: analysis.teams,
    effects: compileEach(ai.effects, compileEffect),
    packs: compileEach(ai.packs, (pack) => pack),
    combat,
    movement,
    ai: aiTuning(content),
    ticks: durations(content),
    navmeshes: content.navmeshes ?? {},

    tide,
    paces: content.tide?.paces ?? DEFAULT_PACES,
    harvest: tide && {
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
  return [...new Set(content.tide?.pool ?? Object.keys(content.lands))].sort();
}

/** The first five places are kept for home and the tide's lands, so that an area's index tells which dock it is at. */
function areaPlaces({ fixedAreas }: SharedRules): Definitions["areas"] {
  const others = [...fixedAreas.values()].filter(({ name }) => name !== HOME_AREA);
  return [fixedAreas.get(HOME_AREA) ?? null, ...Array.from({ length: MAX_DOCKS }, () => null), ...others];
}

/** The checks have made sure that there is one. */
function startOf({ world, home }: Content, areas: Definitions["areas"]): Place {
  const start = world?.start ?? { area: HOME_AREA, ...pointFrom(home?.spawn ?? [0, 0]) };
  const name = areaOfPlace(start);
  const area = areas.findIndex((each) => each?.name === name);
  const at =
    typeof start === "string" ? areas[area]?.objects.find((each) => `${name}.${each.name}` === start) : start;
  if (area < 0 || !at) throw new Error(`The start, ${show(start)}, is not a place.`);
  return { area, x: at.x, y: at.y };
}

function playerType({ combat, movement }: Content, shared: SharedRules): EntityType {
  const { swing, dash, harvestSwing, playerAbilities } = shared;
  const others = [...playerAbilities.values()].filter((ability) => !isBuiltIn(ability));
  return {
    id: "player",
    hp: combat.maxHp,
    radius: movement.radius,
    moveSpeed: movement.moveSpeed,
    abilities: [swing, dash, harvestSwing, ...others.sort((a, b) => a.index - b.index)],
    team: PLAYERS_TEAM,
    hunts: false,
    showHealth: false,
    alwaysVisible: true,
    shoots: false,
    reach: 0,
    patrolSpeed: 0,
    preferredRange: 0,
    backpedalsWhenClosed: false,
    brains: [],
    give: 0,
  };
}

function aiTuning({ "enemy-ai": flat, ai }: Content): AiTuning {
  const senses = { radius: flat.aggroRadius, leash: flat.leashRadius };
  const lod = flat.lod === undefined ? undefined : ai.lod[flat.lod];
  const { searchesPerTick, searchWorkPerTick = 500 * Math.max(4, searchesPerTick) } = ai.settings;
  return { ...flat, senses, lod, searchesPerTick, searchWorkPerTick };
}

function tideDefinitions(content: Content, { islands }: SharedRules): TideDefinitions | undefined {
  if (!content.tide || !islands) return undefined;
  return {
    ...islands,
    lands: compileEach(content.lands, (land) => ({
      ...land,
      objects: compileObjects(land),
      walkable: walkableRows(land),
    })),
    startingLand: content.tide.startingLand,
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

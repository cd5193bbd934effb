// The most entities that content can ask for, or the most of what they bring, by arithmetic alone. `composeGuards` is
// what places them.

import { BANDS, type Band } from "../../sim/modules/tide/definitions.ts";
import type { AreaContent } from "../schema/area.ts";
import type { ClassContent } from "../schema/class.ts";
import type { Content } from "../schema/content.ts";
import type { LandTemplate } from "../schema/land.ts";
import { summonsIn } from "./casters.ts";
import { summonsOf } from "./npc-audit.ts";

/** What one body counts for, without its summons. A player may have no class. */
interface Weights {
  ofNpc(type: string): number;
  ofPlayer(given?: ClassContent): number;
}

const BODIES: Weights = { ofNpc: () => 1, ofPlayer: () => 1 };

export interface Census {
  /** One enemy of a type, and all that it can summon. */
  ofEnemy(type: string): number;
  /** The most that one spawn point of a band can hold. */
  ofPost(land: LandTemplate, band: Band): number;
  /** A land's guards and its boss, without its spawn objects. */
  ofLand(land: LandTemplate): number;
  /** What the spawn objects of an area, home or a land put there. */
  ofObjects(map: Pick<AreaContent, "objects">): number;
  /** The same, for home and all the areas. */
  ofFixedAreas(): number;
  /** Those, and the worst of the lands at every dock. */
  ofAllEnemies(): number;
  /** One player of a class, and all that its abilities can summon. */
  ofPlayer(given?: ClassContent): number;
  /** The players, each of the worst class, and the pet that each can have. */
  ofParty(players: number): number;
}

/** Takes content that `checkContent` has passed, so nothing that is summoned summons in turn. */
export function censusOf(content: Content, weights: Weights = BODIES): Census {
  const { enemies, ai } = content;
  const withSummons = new Map(
    Object.entries(enemies).map(([id, enemy]) => {
      // All of an NPC's summons count towards each action's `max`.
      const summons = summonsOf(enemy, ai);
      const heaviest = most(summons.map(({ type }) => weights.ofNpc(type)));
      return [id, weights.ofNpc(id) + heaviest * most(summons.map(({ max }) => max))];
    }),
  );
  const pet = most(Object.entries(enemies).map(([id, enemy]) => (enemy.pet ? weights.ofNpc(id) : 0)));

  const ofEnemy = (type: string): number => withSummons.get(type) ?? weights.ofNpc(type);
  const ofPack = (id: string): number => sum((ai.packs[id]?.members ?? []).map(({ type }) => ofEnemy(type)));

  function ofPost(land: LandTemplate, band: Band): number {
    const packs = land.packsByBand[band];
    if (packs.length > 0) return most(packs.map(ofPack));
    const [, density] = content["enemy-ai"].guardDensityByBand[band];
    return density * most(land.guardArchetypesByBand[band].map(ofEnemy));
  }

  function ofLand(land: LandTemplate): number {
    const guards = sum(BANDS.map((band) => land.spawnPoints[band] * ofPost(land, band)));
    // A boss stands alone at one of the deep band's posts.
    return land.boss === undefined ? guards : guards - ofPost(land, "deep") + ofEnemy(land.boss);
  }

  const ofObjects = ({ objects = {} }: Pick<AreaContent, "objects">): number =>
    sum(Object.values(objects).map((each) => (each.kind === "spawn" ? each.count * ofEnemy(each.type) : 0)));
  const fixed = sum([content.home ?? {}, ...Object.values(content.areas)].map(ofObjects));

  /** A player has up to `max` of each type. */
  function ofPlayer(given?: ClassContent): number {
    const summons = summonsIn(content, given?.abilities ?? []);
    const ofType = (type: string): number =>
      weights.ofNpc(type) * most(summons.map((action) => (action.type === type ? action.max : 0)));
    return weights.ofPlayer(given) + sum([...new Set(summons.map(({ type }) => type))].map(ofType));
  }

  return {
    ofEnemy,
    ofPost,
    ofLand,
    ofObjects,
    ofFixedAreas: () => fixed,
    ofAllEnemies: () =>
      fixed +
      (content.home?.docks.length ?? 0) *
        most(Object.values(content.lands).map((land) => ofLand(land) + ofObjects(land))),
    ofPlayer,
    ofParty: (players) =>
      players * (most([undefined, ...Object.values(content.classes)].map(ofPlayer)) + pet),
  };
}

export function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

export function most(counts: readonly number[]): number {
  return counts.reduce((highest, count) => Math.max(highest, count), 0);
}

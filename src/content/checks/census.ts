// The most entities that content can ask for, by arithmetic alone. `composeGuards` is what places them.

import { BANDS, type Band } from "../../sim/modules/tide/definitions.ts";
import type { AreaContent } from "../schema/area.ts";
import type { Content } from "../schema/content.ts";
import type { LandTemplate } from "../schema/land.ts";
import { mostSummonsOf } from "./npc-audit.ts";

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
  /** The players, and the pet that each can have. */
  ofParty(players: number): number;
}

/** Takes content that `checkContent` has passed, so nothing that is summoned summons in turn. */
export function censusOf(content: Content): Census {
  const { enemies, ai } = content;
  const summons = new Map(Object.entries(enemies).map(([id, enemy]) => [id, mostSummonsOf(enemy, ai)]));
  const hasPets = Object.values(enemies).some(({ pet }) => pet);

  const ofEnemy = (type: string): number => 1 + (summons.get(type) ?? 0);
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

  return {
    ofEnemy,
    ofPost,
    ofLand,
    ofObjects,
    ofFixedAreas: () => fixed,
    ofParty: (players) => players * (hasPets ? 2 : 1),
  };
}

export function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

export function most(counts: readonly number[]): number {
  return counts.reduce((highest, count) => Math.max(highest, count), 0);
}

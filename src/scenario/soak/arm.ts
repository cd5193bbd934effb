// An arm is one side of a comparison. This turns it into a scenario for each seed.

import type { PilotName } from "../../bots/pilots.ts";
import { randomFrom } from "../../sim/math/random.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import type { Scenario } from "../scenario.ts";
import type { ScenarioPlayer } from "../schema.ts";
import { emptyStage } from "../stage.ts";

export interface Arm {
  /** What tells it from the other arms. */
  label: string;
  bot: PilotName;
  /** Each player's own, unless given. */
  latencyMs?: number;
  scenario: Scenario;
}

/** The default soak. A game with the tide plays it on one land. */
export const DEFAULT_SCENARIO = { ticks: 180 * TICK_HZ, players: [{ id: "bot" }] };

const DEFAULT_LAND = "cinder-reach";
const DEFAULT_FOE = { type: "charger", count: 2 };
/** Content that gives too few Chargers for this many seeds on end is taken not to be about them. */
const SEEDS_TRIED = 8;

/** A game that has replaced the shipped lands is soaked on its first. */
export function defaultLand({ rules }: Scenario): string {
  return rules.lands.has(DEFAULT_LAND) ? DEFAULT_LAND : (rules.tide?.startingLand ?? DEFAULT_LAND);
}

/** Keeps a land of the content docked, with its own guards, and lands every player on it. */
export function ashoreOn(scenario: Scenario, land: string): Scenario {
  const at = scenario.rules.lands.get(land)?.dock?.depositPoint;
  return { ...scenario, pinnedLand: land, players: scenario.players.map((player) => ({ ...player, at })) };
}

export function seedsFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}

/** The seeds from `first` on, less those that put fewer than two Chargers on the land. */
export function seedsWithChargers(scenario: Scenario, first: number, count: number): number[] {
  const seeds: number[] = [];
  for (let next = first; seeds.length < count; next++) {
    const found = seedsFrom(next, SEEDS_TRIED).find((seed) => hasChargers({ ...scenario, seed }));
    if (found === undefined) return [...seeds, ...seedsFrom(next, count - seeds.length)];
    seeds.push(found);
    next = found;
  }
  return seeds;
}

function hasChargers(scenario: Scenario): boolean {
  const world = emptyStage(scenario);
  const foes = world.enemies.filter((enemy) => enemy.type.id === DEFAULT_FOE.type);
  return foes.length >= DEFAULT_FOE.count;
}

/**
 * The arm's pilot flies the players that have a `bot`, or all of them if none has. The seed also moves each
 * about its starting cell, or a scenario with a fixed roster would play the same run every time.
 */
export function scenarioFor({ scenario, bot, latencyMs }: Arm, seed: number): Scenario {
  const hasBots = scenario.players.some((player) => player.bot);
  const random = randomFrom(seed, "soak");
  const scatter = (units: number): number => Math.floor(units) + 0.1 + 0.8 * random();
  const players = scenario.players.map((player): typeof player => {
    if (hasBots && !player.bot) return player;
    const placed = { ...player, ...(!player.at && startOf(scenario)) };
    const at = placed.at && ([scatter(placed.at[0]), scatter(placed.at[1])] satisfies [number, number]);
    return { ...placed, at, bot, latencyMs: latencyMs ?? player.latencyMs };
  });
  return { ...scenario, seed, players };
}

/** Under the tide the seed lays out the lands, so the start need not vary. */
function startOf({
  rules: { tide, start, areas },
}: Scenario): Pick<ScenarioPlayer, "area" | "at"> | undefined {
  return tide ? undefined : { area: areas[start.area]?.name, at: [start.x, start.y] };
}

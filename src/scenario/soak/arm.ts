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
  /** The class that its bots play, and keep whatever a script does. */
  class?: string;
  /** The label of the arm that it is compared with. The last arm's, unless given, and `null` for none. */
  against?: string | null;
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
export function scenarioFor(arm: Arm, seed: number): Scenario {
  const { scenario, bot, latencyMs } = arm;
  const flown = flownPlayers(scenario);
  const classed = classedPlayers(arm);
  const random = randomFrom(seed, "soak");
  const scatter = (units: number): number => scatterIn(units, random);
  const players = scenario.players.map((player): typeof player => {
    if (!flown.includes(player)) return player;
    const placed = { ...player, ...(!player.at && startOf(scenario)) };
    const at = placed.at && ([scatter(placed.at[0]), scatter(placed.at[1])] satisfies [number, number]);
    const playerClass = classed.includes(player) ? arm.class : player.class;
    return { ...placed, at, bot, class: playerClass, latencyMs: latencyMs ?? player.latencyMs };
  });
  return { ...scenario, seed, players };
}

/** Somewhere else in the same cell, along one axis. */
export function scatterIn(units: number, random: () => number): number {
  return Math.floor(units) + 0.1 + 0.8 * random();
}

function flownPlayers({ players }: Scenario): ScenarioPlayer[] {
  return players.some(({ bot }) => bot) ? players.filter(({ bot }) => bot) : players;
}

/** The arm's class goes to the bots that name none, so that the rest of a party stays as it is. If all do, to all. */
export function classedPlayers(arm: Arm): ScenarioPlayer[] {
  const flown = arm.class === undefined ? [] : flownPlayers(arm.scenario);
  const open = flown.filter((player) => player.class === undefined);
  return open.length > 0 ? open : flown;
}

/** Under the tide the seed lays out the lands, so the start need not vary. */
function startOf({
  rules: { tide, start, areas },
}: Scenario): Pick<ScenarioPlayer, "area" | "at"> | undefined {
  return tide ? undefined : { area: areas[start.area]?.name, at: [start.x, start.y] };
}

import type { Npc, Player } from "../../sim/core/entity.ts";
import { entityName } from "../../sim/core/ids.ts";
import { brokenInvariants } from "../../sim/invariants.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import type { Point } from "../../sim/math/vector.ts";
import { dockOf, landsOf } from "../../sim/modules/tide/lands.ts";
import { enemyName, type PlayEvent } from "../events.ts";
import type { Play } from "../play-state.ts";
import { startPlay, stepPlay } from "../runner.ts";
import { watchForAnomalies } from "./anomalies.ts";
import { type Arm, scenarioFor } from "./arm.ts";
import { watchForClearing } from "./clearing.ts";
import { arrivalScatterer, classKeeper } from "./steering.ts";

/** Something that went wrong in a run, which its seed repeats. */
export interface Incident {
  seed: number;
  tick: number;
  message: string;
}

interface Death extends Point {
  /** The type of the enemy whose hit felled the bot. */
  cause: string;
  area: string;
  /** Only in a game with the tide. */
  land?: string;
}

/** What came of one run. It is plain data, so it can cross from a thread. */
export interface Outcome {
  seed: number;
  ending: "died" | "cleared" | "timeUp" | "crashed";
  playedSecs: number;
  /** A run that is cleared counts as the whole time. */
  survivalSecs: number;
  death: Death | null;
  /** A summon's kills and damage are its summoner's. */
  kills: number;
  damageDealt: number;
  /** What bots' heals were worth, whether or not the body had lost that much. */
  healing: number;
  /** How many times each ability landed, by its id. The built-in swing and dash are not counted. */
  casts: Record<string, number>;
  /** What bots took, by the type of enemy. */
  damageBySource: Record<string, number>;
  /** The first only, since later ones mostly follow from it. */
  invariantFailure: Incident | null;
  anomalies: Incident[];
}

/** The cause of harm that no enemy did, such as a script's trap. */
const NO_ENEMY = "(none)";

/** Plays until a bot's first death, the last foe's, or the scenario's end. `listen` hears every event. */
export function playRun(arm: Arm, seed: number, listen?: (event: PlayEvent) => void): Outcome {
  const play = startPlay(scenarioFor(arm, seed));
  const { world, scenario } = play;
  const tally = newTally(play);
  const findAnomalies = watchForAnomalies(play, tally.bots);
  const anomalies: Incident[] = [];
  const incident = (message: string): Incident => ({ seed, tick: world.tick, message });
  const isCleared = watchForClearing(play, tally.bots);
  const keepClass = classKeeper(arm, play);
  const scatterArrivals = arrivalScatterer(play, seed);
  let invariantFailure: Incident | null = null;
  let ending: Outcome["ending"] | undefined;

  while (!ending) {
    try {
      keepClass();
      scatterArrivals();
      const events = stepPlay(play);
      for (const event of events) {
        listen?.(event);
        count(tally, play, event);
      }
      const broken = brokenInvariants(world);
      if (broken.length > 0) invariantFailure ??= incident(broken.join(" "));
      for (const message of findAnomalies(events)) anomalies.push(incident(message));
      if (tally.death) ending = "died";
      else if (isCleared(events)) ending = "cleared";
      else if (world.tick >= scenario.ticks) ending = "timeUp";
    } catch (error) {
      invariantFailure ??= incident(`The tick threw ${error}`);
      ending = "crashed";
    }
  }
  const playedSecs = world.tick / TICK_HZ;
  return {
    seed,
    ending,
    playedSecs,
    survivalSecs: ending === "cleared" ? scenario.ticks / TICK_HZ : playedSecs,
    death: tally.death,
    kills: tally.kills,
    damageDealt: tally.dealt,
    healing: tally.healing,
    casts: Object.fromEntries(tally.casts),
    damageBySource: Object.fromEntries(tally.damage),
    invariantFailure,
    anomalies,
  };
}

interface Tally {
  bots: Player[];
  kills: number;
  dealt: number;
  healing: number;
  casts: Map<string, number>;
  damage: Map<string, number>;
  /** The last hit on each bot, by name. One that bleeds out dies of the hit that downed it, and where. */
  lastHits: Map<string, Death>;
  /**
   * The type of each enemy that has acted, under its name and under its id. Its poison can outlast its body,
   * and those events give only the id.
   */
  types: Map<string, string>;
  death: Death | null;
}

function newTally({ world, seats }: Play): Tally {
  const bots = world.players.filter((player) => seats.some((seat) => seat.id === player.id && seat.bot));
  return {
    bots,
    kills: 0,
    dealt: 0,
    healing: 0,
    casts: new Map(),
    damage: new Map(),
    lastHits: new Map(),
    types: new Map(),
    death: null,
  };
}

function count(tally: Tally, play: Play, event: PlayEvent): void {
  const { world } = play;
  const botNamed = (name: string | null): Player | undefined =>
    tally.bots.find((bot) => bot.client.name === name);
  const enemyNamed = (name: string | null): Npc | undefined =>
    world.enemies.find((each) => enemyName(play, each) === name);
  const hitOn = (bot: Player, cause: string): Death => {
    const land = world.tide && { land: landsOf(world)[dockOf(bot)]?.template ?? "" };
    return { cause, x: bot.x, y: bot.y, area: bot.area.name, ...land };
  };
  if (event.event === "enemyPhase") {
    const enemy = !tally.types.has(event.enemy ?? "") && enemyNamed(event.enemy);
    if (!enemy) return;
    for (const name of [enemyName(play, enemy), entityName(enemy.id)]) tally.types.set(name, enemy.type.id);
  } else if (event.event === "swingLanded") {
    const summoner = (): number | undefined => enemyNamed(event.attacker)?.ai.summoner;
    if (!botNamed(event.attacker) && !tally.bots.some(({ id }) => id === summoner())) return;
    tally.dealt += event.damage;
    if (event.lethal) tally.kills++;
  } else if (event.event === "healed") {
    if (botNamed(event.source)) tally.healing += event.amount;
  } else if (event.event === "abilityCast") {
    if (botNamed(event.player)) tally.casts.set(event.ability, (tally.casts.get(event.ability) ?? 0) + 1);
  } else if (event.event === "damageAbsorbed") {
    const bot = botNamed(event.victim);
    if (!bot) return;
    // A script can deal damage in the name of an enemy that has never acted.
    const source = tally.types.get(event.attacker ?? "") ?? enemyNamed(event.attacker)?.type.id ?? NO_ENEMY;
    tally.damage.set(source, (tally.damage.get(source) ?? 0) + event.damage);
    tally.lastHits.set(bot.client.name, hitOn(bot, source));
  } else if (event.event === "playerState" && event.state === "dead") {
    const bot = botNamed(event.player);
    if (bot) tally.death ??= tally.lastHits.get(bot.client.name) ?? hitOn(bot, NO_ENEMY);
  }
}

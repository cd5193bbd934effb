import { newDeltaEncoder, nextView } from "../../src/protocol/delta-encoder.ts";
import { endOf } from "../../src/scenario/events.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { rosterFaults } from "../../src/scenario/roster-checks.ts";
import { startPlay, stepPlay } from "../../src/scenario/runner.ts";
import { scenarioSchema } from "../../src/scenario/schema.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { content } from "./content.ts";

/** The rows of an open map. */
export function field(width = 40, height = width) {
  return Array.from({ length: height }, () => ".".repeat(width));
}

/** The rules that each `set` and `map` give. To check and compile them takes longer than most tests do. */
const compiled = new Map();

function scenarioOf(file, game, own) {
  if (own) return loadScenario(file, own, undefined, game);
  const key = JSON.stringify([file.set, file.map]);
  const { data: { set: _set, map: _map, ...parsed } = {}, success } = scenarioSchema.safeParse(file);
  if (success && !game && compiled.has(key)) {
    const scenario = { ...parsed, ...compiled.get(key) };
    const script = parsed.script.toSorted((a, b) => a.tick - b.tick);
    if (rosterFaults(scenario).length === 0) return { ...scenario, script };
  }
  const scenario = loadScenario(file, content, undefined, game);
  if (!game) compiled.set(key, { rules: scenario.rules, pinnedLand: scenario.pinnedLand, mapArea: null });
  return scenario;
}

/**
 * A scenario at tick 0, on the shipped content unless it is given its `own`. Every tick that it runs is checked against the invariants.
 *
 * @example
 * const duel = stage({ map: field(), players, enemies, script }).until(19);
 * expect(duel.enemy("r").hp).toBe(42);
 * expect(duel.until(20).ticksOf("swingLanded", { victim: "r" })).toEqual([20]);
 */
export function stage(file, game, own) {
  const play = startPlay(scenarioOf({ ticks: 1, ...file }, game, own));
  const { world } = play;
  const rowOf = (rows, name) => rows.find((row) => play.names.get(row.id) === name);
  const staged = {
    play,
    world,
    events: [],
    /** Runs up to and including a tick, and calls `watch` after each. */
    until(tick, watch) {
      while (world.tick < tick) {
        staged.events.push(...stepPlay(play));
        const broken = brokenInvariants(world);
        if (broken.length > 0) throw new Error(`On tick ${world.tick}: ${broken.join(" ")}`);
        watch?.(staged);
      }
      return staged;
    },
    /** The events of that name which have those fields. */
    all: (name, fields = {}) =>
      staged.events.filter(
        (event) =>
          event.event === name && Object.entries(fields).every(([key, value]) => event[key] === value),
      ),
    ticksOf: (name, fields) => staged.all(name, fields).map((event) => event.tick),
    /** The host's live entities, by the scenario's ids. */
    player: (name) => rowOf(world.players, name),
    enemy: (name) => rowOf(world.enemies, name),
    end: () => endOf(play),
  };
  return staged;
}

/** The same, played through its `ticks`. */
export function run(file) {
  return stage(file).until(file.ticks);
}

/** What a client would see now. Its ids are the host's; `play.names` has the scenario's. */
export function viewOfPlay({ world }) {
  return nextView(newDeltaEncoder(world.rules), world);
}

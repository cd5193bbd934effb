// What is wrong with a line that casts or looses. A line that names things which exist is played even if it must come
// to nothing, so that a scenario can show a refusal.

import { errorAt, type Fault, warningAt } from "../faults/fault.ts";
import { show } from "../faults/wording.ts";
import { findAbility, type PlayerClass } from "../sim/core/definitions/class.ts";
import { unknown } from "./names.ts";
import type { Scenario } from "./scenario.ts";
import type { Line, ScenarioPlayer } from "./schema.ts";

type CastLine = Extract<Line, { do: "cast" | "loose" }>;

/** The class that a player starts in. Nothing, if the content lacks the one that it names. */
export function classOf({ rules }: Scenario, player: ScenarioPlayer): PlayerClass | undefined {
  return rules.classes.get(player.class === undefined ? rules.defaultClass : player.class);
}

/** Paths start at the line. */
export function* castFaults(scenario: Scenario, line: CastLine): Generator<Fault> {
  const { playerAbilities } = scenario.rules;
  if (line.ability !== undefined)
    yield* unknown(["ability"], line.ability, [...playerAbilities.keys()], "ability");
  if (line.target !== undefined) yield* targetFaults(scenario, line.target);
  if (line.do === "cast" && line.hold && line.loose)
    yield errorAt(
      ["loose"],
      "is true, and so is hold. Begin the charge on one line, and end it on a later one.",
    );
  else if (line.do === "cast" && !line.loose) yield* pressFaults(scenario, line);
  else yield* looseFaults(scenario, line);
}

function targetFaults({ players, enemies = [], rules }: Scenario, target: string): Fault[] {
  // Which of these will have come by then is known only in play.
  const [, type = ""] = /^(.+)#\d+(@.+)?$/.exec(target) ?? [];
  if (rules.npcTypes.has(type)) return [];
  const pets = rules.pets?.types.size ? players.map(({ id }) => `${id}.pet`) : [];
  return unknown(["target"], target, [...[...players, ...enemies].map(({ id }) => id), ...pets], "body");
}

function* pressFaults(scenario: Scenario, line: Extract<Line, { do: "cast" }>): Generator<Fault> {
  const { rules, players } = scenario;
  const ability = rules.playerAbilities.get(line.ability);
  const player = players.find(({ id }) => id === line.who);
  const own = player && classOf(scenario, player);
  if (!ability || !own) return;
  const name = show(ability.id);
  // A script may grant it, or change the player's class.
  if (!rules.game && !findAbility(own.abilities, ability.id)) {
    const holder = own.id === null ? "a player with no class" : `the class ${show(own.id)}`;
    yield warningAt(["ability"], `is ${name}, which ${holder} lacks, so the line will do nothing.`);
  } else if (ability.auto) {
    yield warningAt(["ability"], `is ${name}, which the host casts by itself, so the line will do nothing.`);
  }
  if (line.hold && ability.chargeTicks === 0)
    yield warningAt(["hold"], `is true, but ${name} has no charge, so it is cast at once.`);
  if (line.at && ability.direct && ability.side !== "self")
    yield warningAt(["at"], `is a point, but ${name} is cast on a body. Give a target instead.`);
}

function* looseFaults({ script, players }: Scenario, line: CastLine): Generator<Fault> {
  const player = players.find(({ id }) => id === line.who);
  // A pilot may have begun one.
  if (!player || player.bot) return;
  const begins = (each: Line): boolean =>
    each.do === "cast" &&
    each.hold === true &&
    each.who === line.who &&
    each.tick <= line.tick &&
    each.ability === (line.ability ?? each.ability);
  if (!script.some(begins))
    yield warningAt([], `ends a charge that no line has begun. Cast it first, with "hold": true.`);
}

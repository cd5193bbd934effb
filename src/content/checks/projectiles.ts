// The most projectiles that content can have in flight: every shooter at once, at its full rate, and none hitting.

import { errorAt, type Fault, warningAt } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { figure } from "../../faults/wording.ts";
import { MAX_PROJECTILES } from "../../sim/core/projectile.ts";
import { TICK_HZ, ticksFromMs } from "../../sim/math/time.ts";
import type { AbilityContent } from "../schema/ai/ability.ts";
import type { ClassContent } from "../schema/class.ts";
import type { Content } from "../schema/content.ts";
import { isCastByClass, isCastByNpc } from "./casters.ts";
import { type Census, censusOf, most, sum } from "./census.ts";
import { LARGEST_PARTY } from "./population.ts";

export interface ProjectileBound {
  /** Of a full party, with its pets and summons. */
  players: number;
  enemies: number;
  total: number;
  limit: number;
}

type Shot = Pick<AbilityContent, "shape" | "speed" | "range" | "count">;
/** Picks the attacks and abilities that a count takes in. */
type Filter = (shot: Shot) => boolean;

export function projectileBound(content: Content, only: Filter = () => true): ProjectileBound {
  const census = projectileCensus(content, only);
  // Nothing says who is granted what, so each player is taken to have the worst of what only a script can give.
  const spare = Object.entries(content.ai.abilities).filter(
    ([id, ability]) =>
      ability.shape === "projectile" && !isCastByClass(content, id) && !isCastByNpc(content, id),
  );
  const granted = most(spare.map(([, ability]) => (only(ability) ? ofPlayerCast(ability) : 0)));
  const players = census.ofParty(LARGEST_PARTY) + LARGEST_PARTY * granted;
  // A type that no file places may still be spawned by a script.
  const unplaced = Object.entries(content.enemies).flatMap(([id, { pet }]) =>
    pet ? [] : census.ofEnemy(id),
  );
  const enemies = Math.max(census.ofAllEnemies(), most(unplaced));
  return { players, enemies, total: players + enemies, limit: MAX_PROJECTILES };
}

/**
 * The fault goes to the attack or the ability that has the most in flight. It is only a warning if it takes a party to
 * pass the limit, since a game may never seat so many, and at worst its oldest projectiles end early.
 */
export function* checkProjectiles(content: Content): Generator<Fault> {
  const { players, enemies, total, limit } = projectileBound(content);
  if (total <= limit) return;
  const { path, amount } = shotsIn(content)
    .map(([path, shot]) => ({ path, amount: projectileBound(content, (each) => each === shot).total }))
    .reduce((largest, part) => (part.amount > largest.amount ? part : largest));
  const isOverAlone = players / LARGEST_PARTY + enemies > limit;
  yield (isOverAlone ? errorAt : warningAt)(
    path,
    `can have ${figure(amount)} projectiles in flight, of the game's ${figure(total)}: ${figure(players)} from ` +
      `${LARGEST_PARTY} players and ${figure(enemies)} from enemies. A session holds at most ${figure(limit)}, ` +
      "and then ends the oldest. Lower its count or its range, raise its speed or its cooldownMs, or have fewer fire it.",
  );
}

/** Counts each body as the projectiles that it can have in flight. */
export function projectileCensus(content: Content, only: Filter = () => true): Census {
  const { enemies, ai } = content;
  const abilitiesOf = (ids: readonly string[] = []): AbilityContent[] =>
    ids.flatMap((id) => ai.abilities[id] ?? []).filter(only);
  return censusOf(content, {
    ofNpc: (type) =>
      sum([
        // A flat attack's cooldown follows its recovery. An ability's runs beside its cast.
        ...(enemies[type]?.attacks ?? [])
          .filter(only)
          .map((attack) =>
            inFlight(attack, castTicks(attack, attack.telegraphMs) + ticksFromMs(attack.cooldownMs)),
          ),
        ...abilitiesOf(enemies[type]?.abilities).map((ability) => inFlight(ability, periodOf(ability, true))),
      ]),
    ofPlayer: (given) =>
      sum(abilitiesOf(given?.abilities).map((ability) => ofPlayerCast(ability, given?.energy))),
  });
}

function shotsIn({ enemies, ai }: Content): [Path, Shot][] {
  const ofAttacks = Object.entries(enemies).flatMap(([id, { attacks }]) =>
    attacks.map((attack, index): [Path, Shot] => [["enemies", id, "attacks", index], attack]),
  );
  const ofAbilities = Object.entries(ai.abilities).map(([id, ability]): [Path, Shot] => [
    ["ai", "abilities", id],
    ability,
  ]);
  return [...ofAttacks, ...ofAbilities].filter(([, { shape }]) => shape === "projectile");
}

function ofPlayerCast(ability: AbilityContent, energy?: ClassContent["energy"]): number {
  const { auto = false, cost, count = 1 } = ability;
  // A player need not hold a charge, but the host does so for them.
  const unpaid = inFlight(ability, periodOf(ability, auto));
  if (!cost || !energy || unpaid === 0) return unpaid;
  // The first cast may have been paid for, and held, while the energy came back.
  const paidFor = 1 + Math.floor((energy.max + (energy.perSec * flightTicks(ability)) / TICK_HZ) / cost);
  return Math.min(unpaid, count * paidFor);
}

function periodOf(ability: AbilityContent, isCharged: boolean): number {
  const cast = castTicks(isCharged ? ability : { ...ability, charge: undefined }, ability.castMs);
  return Math.max(cast, ticksFromMs(ability.cooldownMs));
}

function castTicks(
  { charge, activeMs, recoveryMs }: Pick<AbilityContent, "charge" | "activeMs" | "recoveryMs">,
  telegraphMs: number,
): number {
  return sum([charge?.ms ?? 0, telegraphMs, activeMs, recoveryMs].map(ticksFromMs));
}

/** Of one caster that fires every `periodTicks`. */
function inFlight(shot: Shot, periodTicks: number): number {
  if (shot.shape !== "projectile") return 0;
  return (shot.count ?? 1) * (1 + Math.floor(flightTicks(shot) / periodTicks));
}

function flightTicks({ range, speed = Infinity }: Shot): number {
  return Math.ceil((range * TICK_HZ) / speed);
}

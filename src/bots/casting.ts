// Which ability a pilot casts next, and when it lets go of a charge.

import type { CastPress } from "../client/predicted-state.ts";
import { isFallenState } from "../sim/core/caster.ts";
import type { Ability } from "../sim/core/definitions/ability.ts";
import { classNamed } from "../sim/core/definitions/class.ts";
import { type Point, point, within } from "../sim/math/vector.ts";
import { aimCast } from "./aiming.ts";
import { type Errand, errand, WELL_WITHIN } from "./errand.ts";
import { HURT, healthOf, inNeedOf, isPressed } from "./needs.ts";
import { damageOf, healsOthers, isOnlyDodge, paysToCharge, reachOf } from "./repertoire.ts";
import { stepsBetween } from "./route.ts";
import type { Situation } from "./senses.ts";

/** Revives come first, then heals, and then the rest, the rarest first. `isSafe` may rule out any of them. */
export function chooseCast(
  situation: Situation,
  move: Point,
  isSafe: (ability: Ability) => boolean,
): CastPress | undefined {
  const { ready, isRanged } = situation.repertoire;
  if (ready.length === 0) return undefined;
  const spare = situation.me.energy - reserveOf(situation);
  for (const ability of [...ready].sort((a, b) => urgencyOf(b) - urgencyOf(a))) {
    // A lunge at a foe would take a pilot that fights from a distance into melee.
    if (isOnlyDodge(ability) || (ability.shape === "lunge" && ability.side === "foes" && isRanged)) continue;
    if (urgencyOf(ability) === 0 && ability.cost > Math.max(0, spare)) continue;
    const press = bestPress(situation, ability, move);
    if (press && isSafe(ability)) return { ...press, hold: wantsCharge(situation, ability) };
  }
  return undefined;
}

/** The aim to let go of the charge with, or nothing to go on holding it. */
export function chooseLoose(situation: Situation, move: Point): Omit<CastPress, "ability"> | undefined {
  const { underWay, charge, ready } = situation.repertoire;
  if (!underWay || charge === null) return undefined;
  const isCalledAway = ready.some((ability) => urgencyOf(ability) > 0 && bestPress(situation, ability, move));
  if (charge < 1 && !isCalledAway && wantsCharge(situation, underWay)) return undefined;
  // With no shot it keeps the charge for the foe that it is walking round a wall to.
  const isOver = isCalledAway || situation.foes.length === 0;
  return bestPress(situation, underWay, move) ?? (isOver ? { aim: point() } : undefined);
}

/** Goes to the ally whom a heal or a revive would help most, and stays well in reach of them until it has landed. */
export function tendErrand(situation: Situation): Errand | undefined {
  const { rules, me, layout, repertoire } = situation;
  const { ready, underWay } = repertoire;
  if (isFallenState(me)) return undefined;
  for (const ability of underWay ? [underWay, ...ready] : ready) {
    if (urgencyOf(ability) === 0 || ability.side !== "allies") continue;
    const patient = inNeedOf(situation, ability).find(
      (body) =>
        body.id !== me.id && healthOf(body) < HURT && Number.isFinite(stepsBetween(layout.terrain, me, body)),
    );
    if (!patient) continue;
    const isNear = within(me, patient, reachOf(rules, ability) * WELL_WITHIN);
    return isNear && aimCast(situation, ability, patient, point()) ? undefined : errand("walk", patient);
  }
  return undefined;
}

function urgencyOf({ side, intents }: Ability): number {
  return side === "foes" ? 0 : intents.includes("revive") ? 2 : Number(intents.includes("heal"));
}

/** The energy that it keeps back: for its cheapest heal, and for a revive while an ally is down. */
function reserveOf(situation: Situation): number {
  const { rules, me, repertoire } = situation;
  const heals = repertoire.casts.filter(healsOthers).map(({ cost }) => cost);
  const revives = repertoire.casts
    .filter((ability) => urgencyOf(ability) === 2 && inNeedOf(situation, ability).length > 0)
    .map(({ cost }) => cost);
  const wanted = Math.max(heals.length > 0 ? Math.min(...heals) : 0, ...revives);
  // With full energy nothing is kept, or a costly ability might never be cast.
  return me.energy >= Math.floor(classNamed(rules, me.class).maxEnergy) ? 0 : wanted;
}

/** A throw goes where it covers the most that need it. Any other cast goes to the first that it would reach. */
function bestPress(situation: Situation, ability: Ability, move: Point): CastPress | undefined {
  const bodies = inNeedOf(situation, ability);
  let best: CastPress | undefined;
  let most = 0;
  for (const body of bodies) {
    const press = aimCast(situation, ability, body, move);
    if (!press) continue;
    if (!press.at) return press;
    const covered = bodies.filter((other) => within(body, other, ability.radius)).length;
    if (covered > most) [best, most] = [press, covered];
  }
  return best;
}

/** A charge adds only damage. With a foe on top of it, a pilot holds one only if that deals more over time. */
function wantsCharge(situation: Situation, ability: Ability): boolean {
  if (ability.chargeTicks === 0 || ability.chargePower === 0 || damageOf(situation.rules, ability) === 0)
    return false;
  return !isPressed(situation) || paysToCharge(situation, ability);
}

// What a pilot can cast, and the way of fighting that follows from it. Nothing here knows a class: all of it is
// read from the abilities' intents, shapes and timings.

import type { AbilityStatus } from "../client/ability-status.ts";
import type { ClientView } from "../client/client-view.ts";
import { loadoutIn } from "../client/predicted-casts.ts";
import type { SharedRules } from "../content/shared-rules.ts";
import { ticksToCast } from "../sim/combat/phases.ts";
import { isFallenState } from "../sim/core/caster.ts";
import type { Ability } from "../sim/core/definitions/ability.ts";
import { classNamed, DASH, findAbility, hasAbilities, isBuiltIn } from "../sim/core/definitions/class.ts";
import { TICK_MS } from "../sim/math/time.ts";

export interface Repertoire {
  /** All that it can press for but the built-in swing and dash, the rarest first. */
  casts: readonly Ability[];
  /** Those of them that are off their cooldown, and that it can pay for. */
  ready: readonly Ability[];
  /** The one that it is charging or winding up. */
  underWay: Ability | undefined;
  /** From 0 to 1 while it holds that one's charge. */
  charge: number | null;
  /** It has the built-in swing. */
  swings: boolean;
  /** What it would dash with: its dash, or whatever else evades or only moves it, if that is ready sooner. */
  dodge: Ability | undefined;
  dodgeReadyInMs: number;
  /** It has something that deals damage. */
  attacks: boolean;
  /** The distance from which its main attack is sure to reach a body of a player's size. */
  reach: number;
  /** That attack is a projectile, which walls stop in every game. */
  shoots: boolean;
  /** It fights from beyond a foe's blows. */
  isRanged: boolean;
}

interface Caster extends ClientView {
  dashReadyInMs: number;
  abilities?: readonly AbilityStatus[];
}

/** An attack that reaches further than this is made from a distance. */
const MELEE_REACH = 3;
/** From further off, a foe has walked out of a shot's way by the time that it arrives. */
const LONGEST_REACH = 9;
/** Where a pilot with no attack stays: out of harm's way, and near enough to help. */
const STANDOFF = 6;
/** To fight from a distance is safer, so a pilot does unless melee would deal this many times the damage. */
const RANGE_WORTH = 5;

export function repertoireOf(caster: Caster): Repertoire {
  const { rules, me, abilities = [], dashReadyInMs } = caster;
  const plain: Repertoire = {
    casts: [],
    ready: [],
    charge: null,
    underWay: undefined,
    swings: true,
    dodge: rules.dash,
    dodgeReadyInMs: dashReadyInMs,
    attacks: true,
    reach: rules.content.combat.baseRange,
    shoots: false,
    isRanged: false,
  };
  if (!hasAbilities(me.class, me.granted)) return plain;

  const loadout = loadoutIn(caster);
  const readyInMs = (ability: Ability): number => {
    if (me.hold === "stunned" || (me.hold && ability.travel > 0 && ability.shape !== "arc")) return Infinity;
    if (ability.shape === "dash") return dashReadyInMs;
    const status = abilities.find(({ id }) => id === ability.id);
    return status?.affordable ? status.readyInMs : Infinity;
  };
  const casts = loadout
    .filter((ability) => !ability.auto && !isBuiltIn(ability))
    .sort((a, b) => periodOf(caster, b) - periodOf(caster, a));
  const dodgeInMs = (ability: Ability): number => readyInMs(ability) + ability.telegraphTicks * TICK_MS;
  const [dodge] = loadout.filter(isDodge).sort((a, b) => dodgeInMs(a) - dodgeInMs(b) || 0);
  const begun = abilities.find(({ charge, windup }) => charge !== null || windup !== null);
  const underWay = begun && findAbility(casts, begun.id);
  const main = mainAttack(caster, loadout);
  const swings = loadout.includes(rules.swing);
  const mainReach = main ? Math.min(LONGEST_REACH, reachOf(rules, main)) : standoffOf(rules, casts);
  const isRanged = mainReach > MELEE_REACH && main?.shape !== "lunge";
  return {
    casts,
    ready: casts.filter((ability) => readyInMs(ability) === 0),
    charge: begun?.charge ?? null,
    underWay,
    swings,
    dodge,
    dodgeReadyInMs: dodge ? readyInMs(dodge) : Infinity,
    attacks: main !== undefined,
    // In melee it stands where it can swing between its casts.
    reach: swings && !isRanged ? Math.min(mainReach, plain.reach) : mainReach,
    shoots: main?.shape === "projectile",
    isRanged,
  };
}

/** The distance from which it is sure to reach a body of a player's size. */
export function reachOf(rules: SharedRules, ability: Ability): number {
  const { shape, range, radius, travel, auto } = ability;
  if (ability === rules.swing) return rules.content.combat.baseRange;
  if (shape === "lunge") return travel;
  if (shape === "projectile" || shape === "thrownPoint") return range;
  // The host casts an automatic one only when a foe is in its range.
  return auto ? Math.min(range, radius) : radius;
}

/** What one hit of it deals, before gear and charge. Damage over time is not in it. */
export function damageOf({ content, swing }: SharedRules, ability: Ability): number {
  return ability === swing
    ? content.combat.unarmedDamage
    : (content.abilities[ability.id]?.attack?.damage ?? 0);
}

/** The ticks from one cast to the next, if it were cast as often as its time and its cost allow. */
export function periodOf({ rules, me }: ClientView, ability: Ability): number {
  const { energyPerTick } = classNamed(rules, me.class);
  // Energy that never comes back makes a cast rare, but must leave the number finite to be compared.
  const earning = ability.cost / Math.max(energyPerTick, 1e-3);
  return Math.max(ability.cooldownTicks, ticksToCast(ability), earning);
}

/** Whether full charges deal more over time than casts that are let go at once. */
export function paysToCharge(clientView: ClientView, ability: Ability): boolean {
  return ability.chargePower * periodOf(clientView, ability) >= ability.chargeTicks;
}

export function healsOthers({ intents, side, auto }: Ability): boolean {
  return side === "allies" && !auto && intents.includes("heal");
}

/** A lunge that does nothing to anybody is a dash by another name. */
export function isOnlyDodge(ability: Ability): boolean {
  return isDodge(ability) && ability.intents.length === 0;
}

function isDodge({ id, auto, evades, shape, side, intents }: Ability): boolean {
  if (auto) return false;
  return evades || (shape === "lunge" && (id === DASH || side === "self" || intents.length === 0));
}

/** With no attack, it comes only as near as it must to taunt or to hinder a foe. */
function standoffOf(rules: SharedRules, casts: readonly Ability[]): number {
  const onFoes = casts.filter((ability) => ability.side === "foes" && !isOnlyDodge(ability));
  return Math.min(STANDOFF, ...onFoes.map((ability) => reachOf(rules, ability)));
}

/** The attack that it chooses its distance by. A healer in company stays back, however weak its shot. */
function mainAttack(caster: Caster, loadout: readonly Ability[]): Ability | undefined {
  const { rules, view, me } = caster;
  const hasCompany = view.players.some(
    (ally) => ally.id !== me.id && ally.area === me.area && !isFallenState(ally),
  );
  const rangeWorth = hasCompany && loadout.some(healsOthers) ? RANGE_WORTH * RANGE_WORTH : RANGE_WORTH;
  const worth = (ability: Ability): number => {
    const period = periodOf(caster, ability);
    const perTick = Math.max(1 / period, (1 + ability.chargePower) / (period + ability.chargeTicks));
    const isRanged = reachOf(rules, ability) > MELEE_REACH && ability.shape !== "lunge";
    return Math.max(1, damageOf(rules, ability)) * perTick * (isRanged ? rangeWorth : 1);
  };
  const { maxEnergy, energyPerTick } = classNamed(rules, me.class);
  return loadout
    .filter(({ side, intents }) => side === "foes" && intents.includes("damage"))
    .filter(({ cost }) => cost <= (energyPerTick > 0 ? maxEnergy : me.energy))
    .sort((a, b) => worth(b) - worth(a))[0];
}

// Whom an ability is worth casting on now, by each of its intents.

import { loadoutIn } from "../client/predicted-casts.ts";
import type { EnemyView, PlayerView } from "../protocol/view.ts";
import { alignment } from "../sim/combat/arc.ts";
import { isFallenState } from "../sim/core/caster.ts";
import type { Ability, Intent } from "../sim/core/definitions/ability.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { within } from "../sim/math/vector.ts";
import { damageOf, periodOf } from "./repertoire.ts";
import { hasSightOf, type Situation } from "./senses.ts";
import { headingOf } from "./tracking.ts";

export type Seen = PlayerView | EnemyView;

/** An ally is healed below this share of health. Below the second, even if a heal over time is at work already. */
export const HURT = 0.7;
const BADLY_HURT = 0.4;
/** A pilot is in a fight while it can see a foe this near. */
const FIGHT_RADIUS = 9;
/** Summons guard where they were called, so one that is further off than this is of no more use. */
const SUMMONS_RADIUS = 12;
/** A foe this near is on top of the pilot. */
export const CLOSE_QUARTERS = 2.5;
/** A cast that comes round no more often than this takes little from the rest, so a fight is reason enough for it. */
const RARE_TICKS = 3 * TICK_HZ;

/** The bodies on its side that have need of it. Foes come nearest first, and allies with the least health first. */
export function inNeedOf(situation: Situation, ability: Ability): Seen[] {
  const { side, intents } = ability;
  const bodies =
    side === "foes"
      ? situation.foes.map(({ enemy }) => enemy)
      : side === "self"
        ? [situation.me]
        : alliesOf(situation);
  // One with no actions is for a game's script to answer, so a pilot can only try it on a foe.
  if (intents.length === 0) return side === "foes" ? bodies : [];
  return bodies.filter((body) => intents.some((intent) => needs(situation, ability, intent, body)));
}

/** An NPC that hides its health is taken to be unhurt. */
export function healthOf(body: Seen): number {
  return "hp" in body ? body.hp / body.maxHp : (body.health ?? 1);
}

function alliesOf({ view, me }: Situation): Seen[] {
  const players = view.players.filter(({ id, connected }) => connected && id !== me.id);
  const npcs = [...view.pets, ...view.enemies].filter(({ phase }) => phase !== "dead");
  return [me, ...players, ...npcs]
    .filter(({ area, team }) => area === me.area && team === me.team)
    .sort((a, b) => healthOf(a) - healthOf(b));
}

function needs(situation: Situation, ability: Ability, intent: Intent, body: Seen): boolean {
  if ("state" in body && isFallenState(body)) return intent === "revive" && body.state === "downed";
  const { rules, me, foes } = situation;
  const isOnFoe = ability.side === "foes";
  const applies = rules.content.abilities[ability.id]?.applies ?? [];
  const isLacking = applies.some(
    ({ effect, to }) => !(to === "self" ? me : body).effects.some(({ id }) => id === effect),
  );
  const isRare = periodOf(situation, ability) >= RARE_TICKS;
  switch (intent) {
    case "damage":
      return isOnFoe && (damageOf(rules, ability) > 0 || applies.length === 0 || isLacking);
    case "heal":
      return healthOf(isOnFoe ? me : body) < (applies.length === 0 || isLacking ? HURT : BADLY_HURT);
    case "revive":
      return false;
    case "dispel":
      return body.effects.some(({ id }) => rules.content.effects[id]?.harmful !== isOnFoe);
    case "summon":
      return isFighting(situation) && isShortOfSummons(situation, ability);
    case "threat":
      return isOnFoe ? isRare || isAfterAnAlly(situation, body) : isRare && isPressed(situation);
    case "control":
      if (!isOnFoe) return false;
      if (applies.length > 0) return isLacking;
      // A knockback or an interrupt.
      return ("phase" in body && body.phase === "telegraph") || within(me, body, CLOSE_QUARTERS);
    default:
      // A dispel counts as a buff or a debuff too, and has its own reason above.
      if (applies.length === 0 && (!isRare || ability.intents.includes("dispel"))) return false;
      if (intent === "debuff" && !isOnFoe) return false;
      return (applies.length === 0 || isLacking) && foes.length > 0 && (isOnFoe || isFighting(situation));
  }
}

export function isPressed({ foes: [nearest] }: Situation): boolean {
  return nearest !== undefined && nearest.distance <= CLOSE_QUARTERS;
}

function isFighting(situation: Situation): boolean {
  return situation.foes.some(
    ({ enemy, distance }) => distance <= FIGHT_RADIUS && hasSightOf(situation, enemy),
  );
}

/** A view does not say whom a foe is after, but it faces that one. */
function isAfterAnAlly(situation: Situation, foe: Seen): boolean {
  const heading = headingOf(foe);
  const towardMe = alignment(foe, heading, situation.me);
  return alliesOf(situation).some(
    (ally) =>
      healthOf(ally) > 0 && within(foe, ally, FIGHT_RADIUS) && alignment(foe, heading, ally) > towardMe,
  );
}

/** A view does not say whose a summon is, so all that can call one are counted together. */
function isShortOfSummons({ rules, view, me }: Situation, ability: Ability): boolean {
  const isNear = (body: Seen): boolean => body.area === me.area && within(me, body, SUMMONS_RADIUS);
  const callers = view.players.filter(
    (ally) => ally.id !== me.id && isNear(ally) && loadoutIn({ rules, me: ally }).includes(ability),
  );
  const allies = view.enemies.filter((npc) => npc.team === me.team && npc.phase !== "dead" && isNear(npc));
  return (rules.content.abilities[ability.id]?.summons ?? []).some(
    ({ type, max }) => allies.filter((npc) => npc.type === type).length < max * (1 + callers.length),
  );
}

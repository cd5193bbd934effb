// Where a cast is aimed. The client chooses from what it sees, and the host checks the range, the sight and the side.

import type { EnemyView, PlayerView } from "../protocol/view.ts";
import { alignment } from "../sim/combat/arc.ts";
import { needsMark } from "../sim/combat/player-aim.ts";
import { isFallenState } from "../sim/core/caster.ts";
import type { Ability } from "../sim/core/definitions/ability.ts";
import { areFoes } from "../sim/core/teams.ts";
import { castRay } from "../sim/map/line-of-sight.ts";
import { directionTo, distance, type Point, point, pointAlong, within } from "../sim/math/vector.ts";
import type { ClientView } from "./client-view.ts";
import type { CastPress } from "./predicted-state.ts";
import { girthOf, isInLine } from "./targeting.ts";

export interface Mark {
  direction: Point;
  at?: Point;
  target?: string;
}

/** A body counts as aimed at within 45° of the aim. */
const COS_AIMED_AT = Math.SQRT1_2;

/** Nothing if the ability cannot be cast that way. The press's `aim` is a unit vector. */
export function markFor(
  clientView: ClientView,
  from: Point,
  ability: Ability,
  { aim, at, target }: Omit<CastPress, "ability">,
): Mark | undefined {
  const toward = (to: Point): Point => {
    const direction = point(aim.x, aim.y);
    directionTo(direction, from, to);
    return direction;
  };
  if (!needsMark(ability)) {
    const { players, enemies, pets } = clientView.view;
    const named = at ?? [...players, ...enemies, ...pets].find(({ id }) => id === target);
    return { direction: named ? toward(named) : aim };
  }
  const bodies = targetsFor(clientView, from, ability);
  const body =
    target === undefined
      ? chooseTarget(clientView, bodies, from, aim, ability)
      : bodies.find(({ id }) => id === target);
  if (ability.direct || (target !== undefined && !at)) {
    return body && { direction: toward(body), target: body.id };
  }
  // A throw goes as far as it can toward its point, and stops short of a wall.
  const wanted = at ?? body;
  const direction = wanted ? toward(wanted) : aim;
  const length = Math.min(ability.range, wanted ? distance(from, wanted) : Infinity);
  const { terrain } = clientView.layout;
  const clear = clientView.rules.content.combat.wallsStopAttacks
    ? castRay(terrain, from, direction, length)
    : length;
  const landing = point();
  pointAlong(landing, from, direction, clear < length ? Math.max(0, clear - SHORT_OF_WALL) : length);
  return { direction, at: landing };
}

const SHORT_OF_WALL = 0.25;

/** The bodies that an ability could be cast on from a point. The player's own is at that point. */
function targetsFor(clientView: ClientView, from: Point, ability: Ability): (PlayerView | EnemyView)[] {
  const { rules, view, me } = clientView;
  const revives = ability.intents.includes("revive");
  const players = view.players.map((player) =>
    player.id === me.id ? { ...player, x: from.x, y: from.y } : player,
  );
  return [...players, ...view.pets, ...view.enemies].filter((body) => {
    if (body.area !== me.area || !(ability.harmless ? body.team === me.team : areFoes(me, body)))
      return false;
    const isFitting = isDown(body)
      ? revives && ability.harmless && ("state" in body ? body.state === "downed" : !("owner" in body))
      : !revives || ability.intents.length > 1;
    const reach = ability.range + girthOf(rules, body);
    return isFitting && within(from, body, reach) && isInLine(clientView, from, body);
  });
}

/** The one nearest to the aim. A revive goes to the fallen wherever they lie, and other help falls back on the caster. */
function chooseTarget(
  { me }: ClientView,
  bodies: (PlayerView | EnemyView)[],
  from: Point,
  aim: Point,
  { direct, harmless }: Ability,
): PlayerView | EnemyView | undefined {
  const others = bodies
    .filter(({ id }) => id !== me.id)
    .sort(
      (a, b) => alignment(from, aim, b) - alignment(from, aim, a) || distance(from, a) - distance(from, b),
    );
  const aimedAt = others.find((body) => isDown(body) || alignment(from, aim, body) >= COS_AIMED_AT);
  if (aimedAt || !direct) return aimedAt;
  return harmless ? bodies.find(({ id }) => id === me.id) : others[0];
}

function isDown(body: PlayerView | EnemyView): boolean {
  return "state" in body ? isFallenState(body) : body.phase === "dead";
}

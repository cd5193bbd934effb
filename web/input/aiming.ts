// Where an ability goes: at the cursor, along a stick or a drag, or else at the likeliest body.

import type { CastOptions, Game, Point } from "../../src/client/index.ts";
import { foesInView } from "../../src/client/targeting.ts";
import { hasLineOfSight } from "../../src/sim/map/line-of-sight.ts";
import type { AbilityDefinition } from "../play/slots.ts";
import type { Aiming } from "./intent.ts";

/** How far beyond its range an attack that has no aim looks for an enemy. */
export const AIM_ASSIST = 1.5;

export interface Aim extends Omit<CastOptions, "hold"> {
  direction: Point;
}

/** `offsetOf` gives the way from the player to a cursor, in units. */
export function aimFor(
  game: Game,
  ability: AbilityDefinition,
  { cursor, aim: tilt }: Aiming,
  offsetOf: (cursor: Point) => Point,
): Aim {
  const { me } = game;
  const range = ability.attack?.range ?? 0;
  const isThrown = ability.attack?.shape === "thrownPoint" && !ability.direct;
  const along = (direction: Point): Aim => ({
    direction,
    at: isThrown ? { x: me.x + direction.x, y: me.y + direction.y } : undefined,
  });
  if (cursor) return along(offsetOf(cursor));
  // A throw goes as far as the stick is pushed.
  if (tilt) return along({ x: tilt.x * range, y: tilt.y * range });
  const body = ability.side === "foes" ? likeliestFoe(game, range) : neediestFriend(game, ability, range);
  if (!body) return { direction: { x: Math.cos(me.facing), y: Math.sin(me.facing) } };
  const aim = along({ x: body.x - me.x, y: body.y - me.y });
  // The SDK finds the foe along the aim. No aim could tell it that help is for the caster.
  return ability.direct && ability.side === "allies" ? { ...aim, target: body.id } : aim;
}

type Body = Point & { id: string };

function likeliestFoe(game: Game, range: number): Body | undefined {
  const foes = foesInView(game);
  const reach = range + AIM_ASSIST;
  return nearest(game.me, inSight(game, foes, reach), reach) ?? nearest(game.me, foes, reach);
}

/** The fallen for a revive, and otherwise whoever has the least of their health. */
function neediestFriend(
  game: Game,
  { side, intents, attack }: AbilityDefinition,
  range: number,
): Body | undefined {
  const { me, view } = game;
  if (side === "self") return undefined;
  const friends = view.players.filter(({ id, area }) => id !== me.id && area === me.area);
  // A projectile cannot hit whoever fires it.
  const near = [...(attack?.shape === "projectile" ? [] : [me]), ...inSight(game, friends, range)];
  if (intents.includes("revive")) return near.find(({ state }) => state === "downed");
  return near.filter(({ hp }) => hp > 0).sort((a, b) => a.hp / a.maxHp - b.hp / b.maxHp)[0];
}

function inSight<Thing extends Point>(game: Game, things: readonly Thing[], reach: number): Thing[] {
  const { me } = game;
  const terrain = game.layout(me.area)?.terrain;
  return things.filter(
    (thing) =>
      Math.hypot(thing.x - me.x, thing.y - me.y) <= reach && (!terrain || hasLineOfSight(terrain, me, thing)),
  );
}

export function nearest<Thing extends Point>(
  from: Point,
  things: readonly Thing[],
  reach: number,
): Thing | undefined {
  const away = ({ x, y }: Point): number => Math.hypot(x - from.x, y - from.y);
  return things.filter((thing) => away(thing) <= reach).sort((a, b) => away(a) - away(b))[0];
}

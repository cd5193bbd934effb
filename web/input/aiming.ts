// Where an ability goes: at the cursor, along a stick or a drag, or else at the likeliest body.

import type { CastOptions, Game, Point } from "../../src/client/index.ts";
import { foesInView } from "../../src/client/targeting.ts";
import { hasLineOfSight } from "../../src/sim/map/line-of-sight.ts";
import type { AbilityDefinition } from "../play/slots.ts";
import type { Aiming } from "./intent.ts";

/** How far beyond its range an attack that has no aim looks for an enemy. */
export const AIM_ASSIST = 1.5;
/** The pointer is on a body when it is this near to its centre. */
const POINTED_AT = 1.2;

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
  const onto = (body: Body): Aim => ({
    ...along({ x: body.x - me.x, y: body.y - me.y }),
    target: ability.direct ? body.id : undefined,
  });
  const bodies =
    ability.side === "foes" ? inSight(game, foesInView(game), range) : friendsByNeed(game, ability, range);
  if (cursor) {
    const offset = offsetOf(cursor);
    // Of two in one line, or of the caster and a friend, only the pointer says which is meant.
    const pointedAt =
      ability.direct && nearest({ x: me.x + offset.x, y: me.y + offset.y }, bodies, POINTED_AT);
    return pointedAt ? onto(pointedAt) : along(offset);
  }
  // A throw goes as far as the stick is pushed.
  if (tilt) return along({ x: tilt.x * range, y: tilt.y * range });
  const body = ability.side === "foes" ? nearest(me, bodies, range) : bodies[0];
  if (body) return onto(body);
  const beyond = ability.side === "foes" && nearest(me, foesInView(game), range + AIM_ASSIST);
  if (beyond) return along({ x: beyond.x - me.x, y: beyond.y - me.y });
  return { direction: { x: Math.cos(me.facing), y: Math.sin(me.facing) } };
}

type Body = Point & { id: string };

/** The players whom it could help. The fallen come first for a revive, and then whoever has the least of their health. */
function friendsByNeed(game: Game, { side, intents, attack }: AbilityDefinition, range: number): Body[] {
  const { me, view } = game;
  if (side === "self") return [];
  const friends = view.players.filter(({ id, area }) => id !== me.id && area === me.area);
  // A projectile cannot hit whoever fires it.
  const near = [...(attack?.shape === "projectile" ? [] : [me]), ...inSight(game, friends, range)];
  const revives = intents.includes("revive");
  const helpsStanding = !revives || intents.length > 1;
  return near
    .filter(({ state }) => (state === "downed" ? revives : state !== "dead" && helpsStanding))
    .sort((a, b) => a.hp / a.maxHp - b.hp / b.maxHp);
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

import type { Game, Point } from "../../src/client/index.ts";
import { foesInView } from "../../src/client/targeting.ts";
import type { Intent } from "./intent.ts";

/** A dash that is pressed this long before its cooldown ends still counts. The SDK waits out a swing. */
const DASH_WAITS_MS = 200;
/** How far beyond a swing's range a strike that has no aim looks for an enemy. */
const AIM_ASSIST = 1.5;

/** Returns a function that plays the devices' intents on a game. `aimOf` turns a cursor into a direction. */
export function steering(game: Game, aimOf: (cursor: Point) => Point): (intents: Intent[]) => void {
  let dashUntilMs = 0;
  let wasInteracting = false;
  return (intents) => {
    const nowMs = performance.now();
    const move = intents.find((intent) => intent.move?.x || intent.move?.y)?.move;
    const cursor = intents.find((intent) => intent.cursor)?.cursor;
    const aim = cursor ? aimOf(cursor) : intents.find((intent) => intent.aim)?.aim;
    if (intents.some((intent) => intent.dash)) dashUntilMs = nowMs + DASH_WAITS_MS;
    game.walk(move ?? { x: 0, y: 0 });
    game.revive(intents.some((intent) => intent.revive));
    // Once for each press, or a held key would pull a lever on every frame.
    const interacting = intents.some((intent) => intent.interact);
    if (interacting && !wasInteracting) game.interact();
    wasInteracting = interacting;
    if (nowMs < dashUntilMs) game.dash(aim);
    if (intents.some((intent) => intent.strike)) game.strike(aim ?? likeliestAim(game));
  };
}

/** At the nearest foe that is close, or else the nearest node in reach, or else straight ahead. */
export function likeliestAim(game: Game): Point {
  const { me, view, content } = game;
  const harvested = view.lands.find(({ dock }) => dock === me.dock)?.harvested ?? [];
  const nodes = game.layout(me.area)?.nodes.filter(({ units }, index) => (harvested[index] ?? 0) < units);
  const target =
    nearest(me, foesInView(game), content.combat.baseRange + AIM_ASSIST) ??
    nearest(me, nodes ?? [], content.harvest.reach);
  return target
    ? { x: target.x - me.x, y: target.y - me.y }
    : { x: Math.cos(me.facing), y: Math.sin(me.facing) };
}

export function nearest<Thing extends Point>(
  from: Point,
  things: readonly Thing[],
  reach: number,
): Thing | undefined {
  const away = ({ x, y }: Point): number => Math.hypot(x - from.x, y - from.y);
  return things.filter((thing) => away(thing) <= reach).sort((a, b) => away(a) - away(b))[0];
}

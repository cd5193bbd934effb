// A play's events: the sim's own, with actors under the names that the scenario gave them.

import type { OwnEvent } from "../protocol/view.ts";
import type { PlayerState } from "../sim/combat/verbs.ts";
import type { Enemy, EnemyPhase } from "../sim/enemy.ts";
import { clearEvents, type EventName, type EventOf, fieldsOf, OWN_EVENT } from "../sim/events.ts";
import { type ActorId, actorName, HOME, NOBODY } from "../sim/ids.ts";
import type { Kit } from "../sim/items/kit.ts";
import type { Point } from "../sim/math/vector.ts";
import { listOf } from "../sim/pool.ts";
import { hashWorld } from "../sim/snapshot.ts";
import { guardName, typeOf, type World } from "../sim/world.ts";
import type { Scenario } from "./scenario.ts";

export type PlayEvent =
  | ({ tick: number } & EventOf<
      Exclude<EventName, "kitChanged" | "gameRan" | typeof OWN_EVENT>,
      string | null
    >)
  | OwnEvent
  | { tick: number; event: "ignored"; who: string; do: string; reason: string }
  | End;

export interface End {
  tick: number;
  event: "end";
  hash: string;
  /** The state of the game's own rules, if they have changed it. */
  game?: object;
  players: (Point & Kit & { id: string; dock: number | null; hp: number; state: PlayerState })[];
  enemies: NpcAtEnd[];
  pets: (NpcAtEnd & { dock: number | null })[];
}

interface NpcAtEnd extends Point {
  id: string;
  type: string;
  hp: number;
  phase: EnemyPhase;
  mode: Enemy["mode"];
  target: string | null;
}

/** A world, and what a scenario or a replay calls its actors. */
interface Named {
  readonly world: World;
  readonly names: ReadonlyMap<ActorId, string>;
}

/** Empties the world's events, so that none is told twice. */
export function takeEvents(play: Named): PlayEvent[] {
  const { tick, events } = play.world;
  const told = listOf(events).filter(({ event }) => event !== "kitChanged" && event !== "gameRan");
  const named = told.map((record) => {
    if (record.event === OWN_EVENT) return { tick, event: record.name, ...record.fields };
    const fields = fieldsOf(record.event).map(([field, kind]) => {
      const value = Reflect.get(record, field);
      return [field, kind === "actor" ? nameOf(play, value) : kind === "units" ? tidy(value) : value];
    });
    return { tick, event: record.event, ...Object.fromEntries(fields) };
  });
  clearEvents(events);
  return named;
}

/** How things stand. Players who have left are listed; enemies whose bodies have gone are not. */
export function endOf(play: Named & { scenario: Scenario }): End {
  const { world } = play;
  const order = play.scenario.players.map(({ id }) => id);
  return {
    tick: world.tick,
    event: "end",
    hash: hashWorld(world),
    ...(world.record.game && { game: world.record.game }),
    players: world.players
      .toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
      .map(({ name, x, y, dock, hp, state, kit }) => ({
        id: name,
        x: tidy(x),
        y: tidy(y),
        dock: dock === HOME ? null : dock,
        hp,
        state,
        ...structuredClone(kit),
      })),
    enemies: world.enemies.map((enemy) => npcAtEnd(play, enemy)),
    pets: world.pets.map((pet) => ({ ...npcAtEnd(play, pet), dock: pet.dock === HOME ? null : pet.dock })),
  };
}

function npcAtEnd(play: Named, npc: Enemy): NpcAtEnd {
  return {
    id: enemyName(play, npc),
    type: typeOf(play.world, npc).id,
    x: tidy(npc.x),
    y: tidy(npc.y),
    hp: npc.hp,
    phase: npc.phase,
    mode: npc.mode,
    target: nameOf(play, npc.target),
  };
}

function nameOf(play: Named, id: ActorId): string | null {
  if (id === NOBODY) return null;
  const given = play.names.get(id);
  if (given !== undefined) return given;
  const enemy = play.world.enemies.find((each) => each.id === id);
  return enemy ? enemyName(play, enemy) : actorName(id);
}

export function enemyName({ world, names }: Named, enemy: Enemy): string {
  return names.get(enemy.id) ?? guardName(world, enemy);
}

/** Drops the noise that sums of binary fractions leave, so that 3.5 is not shown as 3.4999999999999996. */
function tidy(units: number): number {
  return Math.round(units * 1e9) / 1e9 + 0;
}

// A play's events: the sim's own, with actors under the names that the scenario gave them.

import type * as z from "zod";
import type { OwnEvent } from "../protocol/view.ts";
import type { AiMode } from "../sim/core/ai-control.ts";
import { type NpcPhase, type PlayerState, playerStateOf } from "../sim/core/caster.ts";
import { npcById } from "../sim/core/entities.ts";
import type { Npc, Player } from "../sim/core/entity.ts";
import { clearEvents, type EventName, type EventOf } from "../sim/core/events.ts";
import { type EntityId, entityName, NOBODY } from "../sim/core/ids.ts";
import type { Kit } from "../sim/core/inventory.ts";
import { listOf } from "../sim/core/pool.ts";
import type { World } from "../sim/core/world.ts";
import type { Point } from "../sim/math/vector.ts";
import { guardName, shownDock } from "../sim/modules/tide/lands.ts";
import { CUSTOM_EVENT } from "../sim/script/custom-event.ts";
import { fieldsOf } from "../sim/script/events.ts";
import type { ScriptState } from "../sim/script/script-state.ts";
import { syncedFor } from "../sim/script/sync.ts";
import { causeOf } from "../sim/script/turn.ts";
import { hashWorld } from "../sim/snapshot.ts";
import type { Scenario } from "./scenario.ts";

export type PlayEvent =
  | ({ tick: number } & EventOf<
      Exclude<EventName, "kitChanged" | "gameRan" | "gameTold" | "profileChanged" | typeof CUSTOM_EVENT>,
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
  /** Its `run`, if that has any field. */
  run?: object;
  players: PlayerAtEnd[];
  enemies: NpcAtEnd[];
  pets: (NpcAtEnd & { dock: number | null })[];
}

interface PlayerAtEnd extends Point, Kit {
  id: string;
  area: string;
  dock: number | null;
  hp: number;
  state: PlayerState;
  // In a game that has them.
  profile?: object;
  synced?: object;
}

interface NpcAtEnd extends Point {
  id: string;
  area: string;
  team: string;
  type: string;
  hp: number;
  phase: NpcPhase;
  mode: AiMode;
  target: string | null;
}

/** A world, and what a scenario or a replay calls its actors. */
interface Named {
  readonly world: World;
  readonly names: ReadonlyMap<EntityId, string>;
}

const BOOKKEEPING: readonly EventName[] = ["kitChanged", "gameRan", "profileChanged"];

/** Empties the world's events, so that none is told twice. */
export function takeEvents(play: Named): PlayEvent[] {
  const { tick, events } = play.world;
  const told = listOf(events).filter(({ event }) => !BOOKKEEPING.includes(event));
  const named = told.map((record) => {
    if (record.event === CUSTOM_EVENT) return { tick, event: record.name, ...record.fields };
    if (record.event === "gameTold")
      return { tick, event: record.name, to: nameOf(play, record.player), ...record.fields };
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
    ...runAtEnd(world),
    players: world.players
      .toSorted((a, b) => order.indexOf(a.client.name) - order.indexOf(b.client.name))
      .map((player) => ({
        id: player.client.name,
        x: tidy(player.x),
        y: tidy(player.y),
        area: player.area.name,
        dock: shownDock(player),
        hp: player.hp,
        state: playerStateOf(player),
        ...structuredClone(player.client.kit),
        ...scriptedParts(world, player),
      })),
    enemies: world.enemies.map((enemy) => npcAtEnd(play, enemy)),
    pets: world.followers.map((pet) => ({
      ...npcAtEnd(play, pet),
      dock: shownDock(pet),
    })),
  };
}

/** With the defaults that its schema fills in, as a handler would see it. */
function asRead(schema: z.ZodType, stored: object = {}): object {
  return (schema.safeParse(stored).data as object | undefined) ?? stored;
}

function runAtEnd({ script }: World): Pick<End, "run"> {
  const run = script ? asRead(script.game.run, script.run) : {};
  return Object.keys(run).length > 0 ? { run } : {};
}

function scriptedParts(world: World, player: Player): Pick<PlayerAtEnd, "profile" | "synced"> {
  const { script } = world;
  if (!script) return {};
  const { profile, sync } = script.game;
  return {
    ...(profile && { profile: asRead(profile, script.profiles.get(player.id)) }),
    ...(sync && { synced: syncedOrCause(world, script, player) }),
  };
}

function syncedOrCause(world: World, script: ScriptState, player: Player): object {
  try {
    return syncedFor(world, script, player);
  } catch (error) {
    return { failed: causeOf(error) };
  }
}

function npcAtEnd(play: Named, npc: Npc): NpcAtEnd {
  return {
    id: enemyName(play, npc),
    type: npc.type.id,
    area: npc.area.name,
    team: npc.team,
    x: tidy(npc.x),
    y: tidy(npc.y),
    hp: npc.hp,
    phase: npc.phase as NpcPhase,
    mode: npc.ai.mode,
    target: nameOf(play, npc.ai.target),
  };
}

function nameOf(play: Named, id: EntityId): string | null {
  if (id === NOBODY) return null;
  const given = play.names.get(id);
  if (given !== undefined) return given;
  const enemy = npcById(play.world, id);
  return enemy ? enemyName(play, enemy) : entityName(id);
}

export function enemyName({ world, names }: Named, enemy: Npc): string {
  return names.get(enemy.id) ?? guardName(world, enemy);
}

/** Drops the noise that sums of binary fractions leave, so that 3.5 is not shown as 3.4999999999999996. */
function tidy(units: number): number {
  return Math.round(units * 1e9) / 1e9 + 0;
}

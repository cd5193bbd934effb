// Where a game's custom rules enter the tick.

import type { SimEvent } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import type { Inputs } from "../core/inputs.ts";
import { listOf } from "../core/pool.ts";
import type { World } from "../core/world.ts";
import { TICK_HZ } from "../math/time.ts";
import { idFor } from "./bodies.ts";
import { type GameRules, parseAs } from "./definition.ts";
import { fieldsOf } from "./events.ts";
import { keepingProtoKey } from "./proto-key.ts";
import { takeTurn } from "./turn.ts";

export function runCustomCommand(
  world: World,
  { player, name, fields }: { player: EntityId; name: string; fields: object },
): void {
  const { game } = world.rules;
  const command = game?.commands.get(name);
  if (!game || !command) return;
  takeTurn(world, game, name, player, (seen, draft) => {
    // A copy, so that nothing the handler does can change what the journal holds.
    const parsed = parseAs(keepingProtoKey(command.fields), structuredClone(fields), name);
    return command.handle(seen, seen.player(idFor(world, player)) as never, draft.adopt(parsed) as never);
  });
}

/** Listeners hear what the tick has done, but not what listeners do, so they cannot set each other off. */
export function runListeners(world: World, commands: Inputs["commands"]): void {
  const { game } = world.rules;
  if (!game) return;
  const events = world.events.count > 0 ? listOf(world.events) : undefined;
  for (const { type, player } of commands) {
    if (type === "join") tellJoined(world, game, player);
    else if (type === "leave") tell(world, game, { event: "left", player: idFor(world, player) });
  }
  if (events)
    for (const event of events) if (game.listeners.has(event.event)) tell(world, game, named(world, event));
  if (world.tick % TICK_HZ === 0) tell(world, game, { event: "second" });
}

export function tellJoined(world: World, game: GameRules, player: EntityId): void {
  tell(world, game, { event: "joined", player: idFor(world, player) });
}

function tell<Heard extends { event: string }>(world: World, game: GameRules, heard: Heard): void {
  for (const handle of game.listeners.get(heard.event) ?? []) {
    takeTurn(world, game, heard.event, NOBODY, (seen) => handle(seen, { ...heard } as never));
  }
}

function named(world: World, event: SimEvent): { event: string } {
  const actors = fieldsOf(event.event).filter(([, kind]) => kind === "actor");
  const ids = actors.map(([field]) => {
    const id = Reflect.get(event, field);
    return [field, id === NOBODY ? null : idFor(world, id)];
  });
  return { ...event, ...Object.fromEntries(ids) };
}

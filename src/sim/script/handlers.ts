// Where a game's custom rules enter the tick.

import type { EventName } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import type { Inputs } from "../core/inputs.ts";
import { itemAt } from "../core/pool.ts";
import type { World } from "../core/world.ts";
import { TICK_HZ } from "../math/time.ts";
import { entryNamed } from "./arguments.ts";
import { idFor } from "./bodies.ts";
import { parseAs } from "./definition.ts";
import { EVENTS, fieldsOf } from "./events.ts";
import { GAME_LIMITS } from "./limits.ts";
import { keepingProtoKey } from "./proto-key.ts";
import { restoreScript, type ScriptState, type Timer, type Unheard } from "./script-state.ts";
import { takeDueTimer } from "./timers.ts";
import { takeTurn } from "./turn.ts";

/** Empties the action queue, and says whether it held anything. The wiring supplies it, since it is above this folder. */
type RunActions = (world: World) => boolean;

/** Call it once a new run has its first enemies. Listeners hear of those, and of the start, in its first tick. */
export function startScript(world: World): void {
  restoreScript(world);
  const { script } = world;
  if (!script) return;
  if (script.game.listeners.has("runStarted")) script.unheard.push({ event: "runStarted" });
  deferEvents(world, script, 0);
}

export function runCustomCommand(
  world: World,
  { player, name, fields }: { player: EntityId; name: string; fields: object },
): void {
  const { script } = world;
  const command = script?.game.commands.get(name);
  if (!script || !command) return;
  takeTurn(world, script, name, player, (seen, draft) => {
    // A copy, so that nothing the handler does can change what the journal holds.
    const parsed = parseAs(keepingProtoKey(command.fields), structuredClone(fields), name);
    return command.handle(seen, seen.player(idFor(world, player)) as never, draft.adopt(parsed) as never);
  });
}

/** Runs the timers that are due, and then the listeners. True if any of them acted. */
export function runHandlers(
  world: World,
  script: ScriptState,
  commands: Inputs["commands"],
  runActions: RunActions,
): boolean {
  // Gathered first, so that listeners cannot set each other off within a tick.
  const news = gatherNews(world, script, commands);
  const resets = resetsSoFar(world);
  let hasActed = false;
  for (let turns = 0; turns < GAME_LIMITS.turnsPerTick; turns++) {
    const timer = takeDueTimer(world, script);
    if (!timer) break;
    fire(world, script, timer);
    hasActed = runActions(world) || hasActed;
  }
  for (const heard of news ?? NO_NEWS) {
    if (resetsSoFar(world) > resets && OF_ONE_RUN.has(heard.event)) continue;
    // A listener of its last death has added to it, as for a slime that splits.
    if (heard.event === "groupCleared" && world.livingByTag.has(heard.tag)) continue;
    hasActed = tell(world, script, named(world, heard), runActions) || hasActed;
  }
  if (world.tick > 0 && world.tick % TICK_HZ === 0)
    hasActed = tell(world, script, { event: "second" }, runActions) || hasActed;
  return hasActed;
}

/** Keeps the tick's events from this one on, for the next tick's listeners. */
export function deferEvents(world: World, script: ScriptState, first: number): void {
  addEvents(script.unheard, world, script, first);
}

const NO_NEWS: readonly Unheard[] = [];

/** These are about what a reset puts back. Heard after one, they would open a door or end a wave of the new run. */
const OF_ONE_RUN: ReadonlySet<Unheard["event"]> = new Set<Unheard["event"]>([
  "spawned",
  "died",
  "groupCleared",
  "bossPhase",
  "areaEntered",
  "zoneEntered",
  "zoneLeft",
  "doorChanged",
  "interacted",
  "partyWiped",
  "runReset",
  "runStarted",
]);

function resetsSoFar({ events }: World): number {
  return events.records.get("runReset")?.count ?? 0;
}

function gatherNews(world: World, script: ScriptState, commands: Inputs["commands"]): Unheard[] | undefined {
  if (script.unheard.length + commands.length + world.events.count === 0) return undefined;
  const news = script.unheard.splice(0, GAME_LIMITS.turnsPerTick);
  for (const { type, player } of commands)
    if (type === "join" || type === "leave")
      news.push({ event: type === "join" ? "joined" : "left", player });
  if (resetsSoFar(world) > 0) forgetRun(script.unheard);
  addEvents(news, world, script, 0);
  return news;
}

/** Adds copies of those that have a listener. */
function addEvents(list: Unheard[], { events }: World, { game }: ScriptState, first: number): void {
  for (let i = first; i < events.count; i++) {
    const event = itemAt(events, i);
    if (event.event === "runReset") forgetRun(list);
    if (game.listeners.has(event.event)) list.push({ ...event });
    if (event.event === "runReset" && game.listeners.has("runStarted")) list.push({ event: "runStarted" });
  }
}

function forgetRun(list: Unheard[]): void {
  const kept = list.filter(({ event }) => !OF_ONE_RUN.has(event));
  list.length = 0;
  for (const heard of kept) list.push(heard);
}

function fire(world: World, script: ScriptState, { name, fields }: Timer): void {
  takeTurn(world, script, name, NOBODY, (seen, draft) => {
    // A deploy may have changed the game since the timer was set.
    const timer = entryNamed(script.game.timers, name, "a timer of this game");
    return timer.handle(
      seen,
      draft.adopt(parseAs(keepingProtoKey(timer.fields), JSON.parse(fields), name)) as never,
    );
  });
}

function tell(world: World, script: ScriptState, heard: { event: string }, runActions: RunActions): boolean {
  let hasActed = false;
  for (const handle of script.game.listeners.get(heard.event) ?? []) {
    takeTurn(world, script, heard.event, NOBODY, (seen) => handle(seen, { ...heard } as never));
    hasActed = runActions(world) || hasActed;
  }
  return hasActed;
}

function named(world: World, heard: Unheard): { event: string } {
  const fields = heard.event in EVENTS ? fieldsOf(heard.event as EventName) : [["player", "actor"]];
  const ids = fields.flatMap(([field, kind]) => {
    const id = Reflect.get(heard, field as string);
    return kind === "actor" && id !== undefined ? [[field, id === NOBODY ? null : idFor(world, id)]] : [];
  });
  return { ...heard, ...Object.fromEntries(ids) };
}

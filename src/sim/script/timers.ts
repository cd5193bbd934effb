// A timer is a name and some fields, and not a closure, so a run that is resumed still has it.

import { figure } from "../../faults/wording.ts";
import type { World } from "../core/world.ts";
import { ticksFromMs } from "../math/time.ts";
import { checkNumber, entryNamed } from "./arguments.ts";
import { parseAs } from "./definition.ts";
import { GAME_LIMITS } from "./limits.ts";
import { plainJson } from "./plain-data.ts";
import { keepingProtoKey } from "./proto-key.ts";
import type { ScriptState, Timer } from "./script-state.ts";

const LONGEST_MS = 7 * 24 * 3_600_000;

/** It is due in the next tick at the soonest. Its fields are checked now, where the mistake is. */
export function newTimer(
  world: World,
  { game }: ScriptState,
  ms: number,
  name: string,
  fields: unknown,
): Timer {
  checkNumber("A timer's ms", ms, 0, LONGEST_MS);
  const schema = entryNamed(game.timers, name, "a timer that game.timer has added").fields;
  const json = plainJson(fields, "fields", GAME_LIMITS.eventChars);
  parseAs(keepingProtoKey(schema), JSON.parse(json), name);
  return { dueTick: world.tick + Math.max(1, ticksFromMs(ms)), name, fields: json };
}

export function checkRoomForTimers(waiting: readonly Timer[], added: readonly Timer[]): void {
  if (added.length === 0) return;
  if (waiting.length + added.length > GAME_LIMITS.timers)
    throw new RangeError(`At most ${figure(GAME_LIMITS.timers)} timers can be waiting.`);
  if (charsOf(waiting) + charsOf(added) > GAME_LIMITS.timerChars)
    throw new RangeError(
      `The waiting timers' fields may come to ${figure(GAME_LIMITS.timerChars)} characters at most.`,
    );
}

function charsOf(timers: readonly Timer[]): number {
  let chars = 0;
  for (const { fields } of timers) chars += fields.length;
  return chars;
}

/** Those that are due together run in the order in which they were set. */
export function addTimers({ timers }: ScriptState, added: readonly Timer[]): void {
  for (const timer of added)
    timers.splice(timers.findLastIndex(({ dueTick }) => dueTick <= timer.dueTick) + 1, 0, timer);
}

export function takeDueTimer({ tick }: World, { timers }: ScriptState): Timer | undefined {
  return timers.length > 0 && (timers[0] as Timer).dueTick <= tick ? timers.shift() : undefined;
}

// One run of one handler. It works on copies, so a handler that throws or refuses leaves no trace.

import { emit } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import type { World } from "../core/world.ts";
import type { GameWorld } from "./api.ts";
import { guardBuiltIns } from "./built-ins.ts";
import { Changes } from "./changes.ts";
import { Draft } from "./draft.ts";
import { GameRefusal, showWorld } from "./game-world.ts";
import type { ScriptState } from "./script-state.ts";

type Run = (seen: GameWorld<unknown>, draft: Draft) => unknown;

/** Runs a handler, and never throws. Its actions are left in the queue. `sender` is whose command it is, or `NOBODY`. */
export function takeTurn(
  world: World,
  script: ScriptState,
  handler: string,
  sender: EntityId,
  run: Run,
): void {
  try {
    const commit = runGameCode((draft) => {
      const changes = new Changes(world, script, draft);
      checkNoPromise(run(showWorld(changes), draft));
      return changes.prepare();
    });
    commit();
  } catch (error) {
    if (!(error instanceof GameRefusal)) {
      Object.assign(emit(world.events, "gameFailed"), { handler, player: sender, cause: causeOf(error) });
    } else if (sender !== NOBODY) {
      const { code, message } = error;
      Object.assign(emit(world.events, "gameRefused"), { player: sender, code, message });
    }
  }
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? `${error.name}: ${error.message}` : "It threw what is no Error.";
}

/**
 * Nothing can tell `scores.hasOwnProperty(name)` from the score of a player of that name, until the call throws.
 * So a game's code first runs with no inherited method, and then again with each one that it turns out to call.
 */
export function runGameCode<Result>(run: (draft: Draft) => Result, lent: readonly string[] = []): Result {
  const draft = new Draft(lent);
  let wanted: string | undefined;
  try {
    return guardBuiltIns(() => run(draft));
  } catch (error) {
    wanted = draft.methodWantedBy(error);
    if (wanted === undefined) throw error;
  } finally {
    draft.close();
  }
  return runGameCode(run, [...lent, wanted]);
}

export function checkNoPromise(result: unknown): void {
  if (!(result instanceof Promise)) return;
  // The error below reports this handler. Left unhandled, a later rejection would end a Node process.
  result.catch(() => {});
  throw new TypeError("A handler runs inside one tick, so it cannot return a promise.");
}

// Each player's own part of the game's state. It is read from the world, and changes nothing in it.

import type { Player } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import { idFor } from "./bodies.ts";
import { nextVersion } from "./immutable.ts";
import { GAME_LIMITS } from "./limits.ts";
import { type Container, isPlainContainer } from "./plain-data.ts";
import type { ScriptState } from "./script-state.ts";
import { checkSize, type OpenState, openProfile, openRun, openWorldState } from "./state.ts";
import { checkNoPromise, runGameCode } from "./turn.ts";

/** All that `sync` can read for a player. Each is replaced when it changes, so while these are the same, so is its result. */
export function syncSources(world: World, script: ScriptState, player: Player): (Container | undefined)[] {
  return [world.record.game, script.run, script.profiles.get(player.id)];
}

/** What the game's `sync` gives. Each key that is equal to that of `before` is the same value. Throws if `sync` does. */
export function syncedFor(world: World, script: ScriptState, player: Player, before?: Container): Container {
  return runGameCode((draft) => {
    const opened: Partial<Record<"state" | "run" | "profile", OpenState>> = {};
    const sources = {
      get state() {
        opened.state ??= openWorldState(draft, script, world.record.game);
        return opened.state.value;
      },
      get run() {
        opened.run ??= openRun(draft, script, script.run);
        return opened.run.value;
      },
      get profile() {
        opened.profile ??= script.game.profile && openProfile(draft, script, player);
        return opened.profile?.value;
      },
    };
    const given = script.game.sync?.(sources, idFor(world, player.id)) ?? {};
    checkNoPromise(given);
    if (!isPlainContainer(given) || Array.isArray(given)) throw new TypeError("sync must return an object.");
    const synced = nextVersion(draft.finish(given, "sync's result"), before, ["sync's result"]) as Container;
    checkSize({ name: "sync's result", mostChars: GAME_LIMITS.stateChars }, synced);
    return synced;
  });
}

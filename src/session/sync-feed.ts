import type { HostMessage } from "../protocol/host-messages.ts";
import type { Player } from "../sim/core/entity.ts";
import type { World } from "../sim/core/world.ts";
import type { Container } from "../sim/script/plain-data.ts";
import type { ScriptState } from "../sim/script/script-state.ts";
import { syncedFor, syncSources } from "../sim/script/sync.ts";
import { causeOf } from "../sim/script/turn.ts";

/** What one client has been sent of the game's `sync`, so that it is sent only the keys that change. */
export class SyncFeed {
  #sources: readonly unknown[] = [];
  #sent: Container | undefined;

  /** The message that brings the client up to date, unless it is. If `sync` fails, the client keeps what it has. */
  next(
    world: World,
    script: ScriptState,
    player: Player,
    onFault: (cause: string) => void,
  ): HostMessage | undefined {
    const sources = syncSources(world, script, player);
    const before = this.#sent;
    if (before && sources.every((source, index) => source === this.#sources[index])) return undefined;
    this.#sources = sources;
    try {
      this.#sent = syncedFor(world, script, player, before);
    } catch (error) {
      onFault(causeOf(error));
      this.#sent ??= {};
    }
    return before ? changeBetween(before, this.#sent) : { type: "synced", set: this.#sent };
  }
}

/** Any key may be a player's text, such as "__proto__". */
function changeBetween(before: Container, after: Container): HostMessage | undefined {
  const changed = Object.entries(after).filter(
    ([key, value]) => !Object.hasOwn(before, key) || before[key] !== value,
  );
  const unset = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
  if (changed.length + unset.length === 0) return undefined;
  return { type: "synced", set: Object.fromEntries(changed), unset: unset.length > 0 ? unset : undefined };
}

import type { EventOf } from "../sim/core/events.ts";
import { entityName, NOBODY } from "../sim/core/ids.ts";
import { itemAt } from "../sim/core/pool.ts";
import type { World } from "../sim/core/world.ts";
import type { Context } from "./context.ts";

const LOG_EVERY_MS = 10_000;

/** Logs the handlers of a game's custom rules that throw. A player who can make one throw cannot flood the log. */
export class GameFaults {
  readonly #context: Context;
  readonly #loggedAtMs = new Map<string, number>();

  constructor(context: Context) {
    this.#context = context;
  }

  note(world: World): void {
    for (let i = 0; i < world.events.count; i++) {
      const event = itemAt(world.events, i);
      if (event.event === "gameFailed") this.log(world, event);
    }
  }

  log({ tick, nowMs }: World, { handler, player, cause }: Omit<EventOf<"gameFailed">, "event">): void {
    if (Math.abs(nowMs - (this.#loggedAtMs.get(handler) ?? -LOG_EVERY_MS)) < LOG_EVERY_MS) return;
    this.#loggedAtMs.set(handler, nowMs);
    const sender = player === NOBODY ? undefined : entityName(player);
    this.#context.log("error", "gameFailed", { handler, player: sender, cause, tick });
  }
}

import type { Rules } from "../content/rules.ts";
import { type Feed, newFeed, nextFrame } from "../protocol/feed.ts";
import type { Welcome } from "../protocol/host-messages.ts";
import { REFUSAL_MESSAGES } from "../protocol/refusals.ts";
import { type ActorId, actorName } from "../sim/ids.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { itemAt } from "../sim/pool.ts";
import { playerById, type World } from "../sim/world.ts";
import { Bulletin } from "./bulletin.ts";
import type { Connection } from "./connection.ts";

/** A quiet world still sends this often, so that clients can tell it from a dead socket. */
const HEARTBEAT_TICKS = TICK_HZ / 2;

/** The connected players of a run, and what each is told of a tick. */
export class Audience {
  readonly connections = new Map<ActorId, Connection>();
  readonly #feed: Feed;
  readonly #runId: string | undefined;
  #bulletin: Bulletin | undefined;

  constructor(rules: Rules, runId: string | undefined) {
    this.#runId = runId;
    this.#feed = newFeed(rules);
  }

  /** Call after each tick, once what it changed has been saved. */
  tell(world: World): void {
    let always = world.tick - this.#feed.replica.tick >= HEARTBEAT_TICKS;
    for (const connection of this.connections.values()) {
      const { outlet } = connection;
      if (outlet.flow === "new") outlet.tell(this.#welcome(world, connection));
      if (outlet.isOwedAll) tellBag(world, connection);
      always ||= outlet.isOwedAll;
    }
    this.#tellPrivately(world);
    const frame = nextFrame(this.#feed, world, always);
    if (frame) this.#bulletin = new Bulletin(this.#feed, frame);
    if (!this.#bulletin) return;
    for (const { outlet } of this.connections.values()) {
      outlet.show(world.tick, this.#bulletin, frame !== undefined);
    }
  }

  #welcome({ tick, nowMs, rules, record }: World, { player, outlet }: Connection): Welcome {
    const { content } = rules;
    return {
      type: "welcome",
      you: actorName(player),
      tick,
      tickHz: TICK_HZ,
      runId: this.#runId,
      dataHash: content.dataHash,
      // A deploy reaches the worker and a busy session minutes apart, so the client may have other content.
      content: (outlet.dataHash ?? content.dataHash) === content.dataHash ? undefined : content,
      nowMs,
      tide: { pace: record.pace, createdAtMs: record.createdAtMs },
      schema: outlet.format === "binary" ? this.#feed.schema : undefined,
    };
  }

  #tellPrivately(world: World): void {
    for (let i = 0; i < world.events.count; i++) {
      const event = itemAt(world.events, i);
      if (event.event === "gameRefused") {
        const { player, code, message } = event;
        this.connections.get(player)?.outlet.tell({ type: "error", code, message });
      } else if (event.event === "gameFailed") {
        const message = `${event.handler} hit a fault in the game's rules, and changed nothing.`;
        this.connections.get(event.player)?.outlet.tell({ type: "error", code: "commandFailed", message });
      }
      if (event.event !== "kitChanged" && event.event !== "refused") continue;
      const connection = this.connections.get(event.player);
      if (!connection) continue;
      if (event.event === "kitChanged") tellBag(world, connection);
      else
        connection.outlet.tell({
          type: "error",
          code: event.reason,
          message: REFUSAL_MESSAGES[event.reason],
        });
    }
  }
}

function tellBag(world: World, { player, outlet }: Connection): void {
  const kit = playerById(world, player)?.kit;
  if (kit) outlet.tell({ type: "bag", ...kit });
}

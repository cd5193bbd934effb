import type { Rules } from "../content/rules.ts";
import {
  capture,
  type DeltaEncoder,
  frameFor,
  type Group,
  groupOf,
  newDeltaEncoder,
} from "../protocol/delta-encoder.ts";
import type { Welcome } from "../protocol/host-messages.ts";
import { REFUSAL_MESSAGES } from "../protocol/refusals.ts";
import { playerById } from "../sim/core/entities.ts";
import { type EntityId, entityName } from "../sim/core/ids.ts";
import { itemAt } from "../sim/core/pool.ts";
import type { World } from "../sim/core/world.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import type { ScriptState } from "../sim/script/script-state.ts";
import type { Connection } from "./connection.ts";
import { EncodedFrame } from "./encoded-frame.ts";

/** A quiet world still sends this often, so that clients can tell it from a dead socket. */
const HEARTBEAT_TICKS = TICK_HZ / 2;

type OnSyncFault = (player: EntityId, cause: string) => void;

/**
 * State replication: after each tick it makes one delta frame for each group of players who see the same rows. It
 * also sends what is for one player alone: their welcome, their bag, their part of the game's state and their errors.
 */
export class Replicator {
  readonly connections = new Map<EntityId, Connection>();
  readonly #encoder: DeltaEncoder;
  readonly #content: Rules["content"];
  readonly #runId: string | undefined;
  readonly #onSyncFault: OnSyncFault;
  readonly #encoded = new WeakMap<Group, EncodedFrame>();

  constructor(rules: Rules, runId: string | undefined, onSyncFault: OnSyncFault) {
    this.#onSyncFault = onSyncFault;
    this.#content = rules.content;
    this.#runId = runId;
    this.#encoder = newDeltaEncoder(rules, rules.content.world?.visibility);
  }

  /** Call after each tick, once what it changed has been saved. */
  replicate(world: World): void {
    const encoder = this.#encoder;
    for (const connection of this.connections.values()) {
      const { channel } = connection;
      if (channel.flow === "new") channel.send(this.#welcome(world, connection));
      if (channel.isMissingFrames) sendBag(world, connection);
      if (world.script?.game.sync) sendSynced(world, world.script, connection, this.#onSyncFault);
      const group = groupOf(encoder, world, connection.player);
      channel.follow(group);
      group.isDue ||= channel.needsFullState || world.tick - group.frame.tick >= HEARTBEAT_TICKS;
      // A binary client moves projectiles by itself, and a JSON client is told where they are.
      group.isDue ||= channel.format === "json" && world.projectiles.count > 0;
    }
    this.#sendPrivateEvents(world);
    capture(encoder, world);
    for (const group of encoder.groups) if (group.hasNews) this.#encoded.get(group)?.expire();
    for (const { channel, player } of this.connections.values()) {
      const { group } = channel;
      if (group) channel.sendFrame(world.tick, this.#encodedFor(group, player), group.hasNews);
    }
  }

  /** The group's, unless the game has told that player something of their own. */
  #encodedFor(group: Group, player: EntityId): EncodedFrame {
    const frame = frameFor(this.#encoder, group, player);
    const shared = this.#encoded.get(group);
    if (frame === shared?.frame) return shared;
    const encoded = new EncodedFrame(this.#encoder.schema, frame);
    if (frame === group.frame) this.#encoded.set(group, encoded);
    return encoded;
  }

  #welcome({ tick, nowMs, record }: World, { player, channel }: Connection): Welcome {
    const content = this.#content;
    return {
      type: "welcome",
      you: entityName(player),
      tick,
      tickHz: TICK_HZ,
      runId: this.#runId,
      dataHash: content.dataHash,
      // A deploy reaches the worker and a busy session minutes apart, so the client may have other content.
      content: (channel.dataHash ?? content.dataHash) === content.dataHash ? undefined : content,
      nowMs,
      tide: { pace: record.pace, createdAtMs: record.createdAtMs },
      schema: channel.format === "binary" ? this.#encoder.schema : undefined,
    };
  }

  #sendPrivateEvents(world: World): void {
    for (let i = 0; i < world.events.count; i++) {
      const event = itemAt(world.events, i);
      if (event.event === "gameRefused") {
        const { player, code, message } = event;
        this.connections.get(player)?.channel.send({ type: "error", code, message });
      } else if (event.event === "gameFailed") {
        const message = `${event.handler} hit a fault in the game's rules, and changed nothing.`;
        this.connections.get(event.player)?.channel.send({ type: "error", code: "commandFailed", message });
      }
      if (event.event !== "kitChanged" && event.event !== "refused") continue;
      const connection = this.connections.get(event.player);
      if (!connection) continue;
      if (event.event === "kitChanged") sendBag(world, connection);
      else
        connection.channel.send({
          type: "error",
          code: event.reason,
          message: REFUSAL_MESSAGES[event.reason],
        });
    }
  }
}

/** A paused client is sent nothing, so its feed waits, and later sends all that has changed meanwhile. */
function sendSynced(
  world: World,
  script: ScriptState,
  { player, channel, syncFeed }: Connection,
  onFault: OnSyncFault,
): void {
  const body = playerById(world, player);
  if (!body || channel.flow === "paused") return;
  const message = syncFeed.next(world, script, body, (cause) => onFault(player, cause));
  if (message) channel.send(message);
}

function sendBag(world: World, { player, channel }: Connection): void {
  const kit = playerById(world, player)?.client.kit;
  if (kit) channel.send({ type: "bag", ...kit });
}

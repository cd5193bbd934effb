import type { MoveMessage } from "../protocol/binary-move.ts";
import type { JoinId } from "../protocol/bodies.ts";
import { commandFrom } from "../protocol/client-messages.ts";
import type { CloseReason } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Command } from "../sim/commands.ts";
import type { EntityId } from "../sim/core/ids.ts";
import type { Move } from "../sim/core/inputs.ts";
import type { World } from "../sim/core/world.ts";
import { TICK_MS } from "../sim/math/time.ts";
import { ClientChannel, type Wire } from "./client-channel.ts";
import type { Context } from "./context.ts";
import { InboundGuard } from "./inbound-guard.ts";
import type { Socket } from "./ports.ts";
import { SyncFeed } from "./sync-feed.ts";

/** What has arrived for a run's next tick, in order of arrival. */
export interface InputQueue {
  readonly moves: Move[];
  readonly commands: Command[];
}

/** One player's socket. */
export class Connection {
  readonly player: EntityId;
  readonly socket: Socket;
  readonly channel: ClientChannel;
  readonly joinId: JoinId | undefined;
  readonly syncFeed = new SyncFeed();
  readonly #context: Context;
  readonly #world: World;
  readonly #inputs: InputQueue;
  readonly #guard: InboundGuard;
  // Timeouts are counted in ticks, so that neither a stalled host nor a jump of the clock can time a player
  // out.
  #heardTick: number;
  #actedTick: number;
  #lastMove: MoveMessage | undefined;

  constructor(
    context: Context,
    world: World,
    inputs: InputQueue,
    player: EntityId,
    socket: Socket,
    wire: Wire,
    joinId?: JoinId,
  ) {
    this.joinId = joinId;
    this.player = player;
    this.socket = socket;
    this.channel = new ClientChannel(socket, wire, context.counters);
    this.#context = context;
    this.#world = world;
    this.#inputs = inputs;
    this.#guard = new InboundGuard(context.counters);
    this.#heardTick = world.tick;
    this.#actedTick = world.tick;
  }

  /** Queues a message for the next tick. Returns a reason if it has earned its sender a close. */
  receive(data: string | Uint8Array): CloseReason | undefined {
    const { tick, rules } = this.#world;
    const message = this.#guard.read(data, this.#context.clock.now(), rules.game);
    this.#heardTick = tick;
    switch (message.type) {
      case "rejected":
        if (message.error) this.channel.send({ type: "error", ...message.error });
        return message.close;
      case "ping":
        this.channel.send({ type: "pong", sent: message.sent, tick, nowMs: this.#context.clock.now() });
        break;
      case "ack":
        this.channel.acknowledge(message.tick);
        break;
      case "move":
        this.channel.acknowledge(message.ack ?? 0);
        if (message.x !== this.#lastMove?.x || message.y !== this.#lastMove.y) this.#actedTick = tick;
        this.#lastMove = message;
        this.#inputs.moves.push({ player: this.player, x: message.x, y: message.y, epoch: message.epoch });
        break;
      default:
        this.#actedTick = tick;
        // Drop a paused client's commands. They answer a view that is seconds old, or sat that long in a
        // stalled link.
        if (!this.channel.isBehind) this.#inputs.commands.push(commandFrom(this.player, message));
    }
    return undefined;
  }

  overdue(): CloseReason | undefined {
    const { tick } = this.#world;
    if ((tick - this.#heardTick) * TICK_MS >= LIMITS.silenceSecs * 1000) return "silent";
    return (tick - this.#actedTick) * TICK_MS >= this.#context.idleMs ? "idle" : undefined;
  }
}

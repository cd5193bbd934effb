import { commandFrom, type MoveMessage } from "../protocol/client-messages.ts";
import type { CloseReason } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { ActorId } from "../sim/ids.ts";
import type { Context } from "./context.ts";
import { Inlet } from "./inlet.ts";
import { Outlet, type Wire } from "./outlet.ts";
import type { Socket } from "./ports.ts";
import type { Run } from "./run.ts";

/** One player's socket. */
export class Connection {
  readonly player: ActorId;
  readonly socket: Socket;
  readonly outlet: Outlet;
  readonly #context: Context;
  readonly #inlet: Inlet;
  #heardAtMs: number;
  #actedAtMs: number;
  #lastMove: MoveMessage | undefined;

  constructor(context: Context, player: ActorId, socket: Socket, wire: Wire) {
    this.player = player;
    this.socket = socket;
    this.outlet = new Outlet(socket, wire, context.counters);
    this.#context = context;
    this.#inlet = new Inlet(context.counters);
    this.#heardAtMs = context.clock.now();
    this.#actedAtMs = this.#heardAtMs;
  }

  /** Queues a message for the next tick. Returns a reason if it has earned its sender a close. */
  receive(data: string | Uint8Array, run: Run): CloseReason | undefined {
    const nowMs = this.#context.clock.now();
    const message = this.#inlet.read(data, nowMs, this.#context.rules.game);
    this.#heardAtMs = nowMs;
    switch (message.type) {
      case "rejected":
        if (message.error) this.outlet.tell({ type: "error", ...message.error });
        return message.close;
      case "ping":
        this.outlet.tell({ type: "pong", sent: message.sent, tick: run.world.tick });
        break;
      case "ack":
        this.outlet.acknowledge(message.tick);
        break;
      case "move":
        this.outlet.acknowledge(message.ack ?? 0);
        if (message.x !== this.#lastMove?.x || message.y !== this.#lastMove.y) this.#actedAtMs = nowMs;
        this.#lastMove = message;
        run.move({ player: this.player, x: message.x, y: message.y, epoch: message.epoch });
        break;
      default:
        this.#actedAtMs = nowMs;
        // A paused client's commands answer a fight that is seconds old, or sat that long in a stalled link.
        if (this.outlet.flow !== "paused") run.command(commandFrom(this.player, message));
    }
    return undefined;
  }

  overdue(nowMs: number): CloseReason | undefined {
    if (nowMs - this.#heardAtMs >= LIMITS.silenceSecs * 1000) return "silent";
    return nowMs - this.#actedAtMs >= this.#context.idleMs ? "idle" : undefined;
  }
}

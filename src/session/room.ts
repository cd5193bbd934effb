import type { JoinId } from "../protocol/bodies.ts";
import { CLOSES, type CloseReason, HostError, NORMAL_CLOSE } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import { isAwaited } from "../sim/combat/presence.ts";
import { playerById } from "../sim/core/entities.ts";
import { type EntityId, entityName } from "../sim/core/ids.ts";
import type { World } from "../sim/core/world.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { createWorld } from "../sim/start.ts";
import { identityOf, type Visitor } from "./admission.ts";
import type { Wire } from "./client-channel.ts";
import { Connection } from "./connection.ts";
import type { Context } from "./context.ts";
import { Departures } from "./departures.ts";
import { GameFaults } from "./game-faults.ts";
import { Journal } from "./journal.ts";
import { runFixedStepLoop } from "./loop.ts";
import type { Socket } from "./ports.ts";
import { resumedWorld } from "./resume.ts";
import { Run } from "./run.ts";
import { isLaterJoin, isSameJoin, Seats } from "./seats.ts";
import type { Member } from "./stored-world.ts";
import type { WorldStore } from "./world-store.ts";

/** What the caller does with a socket's traffic. */
export interface SocketListener {
  message(data: string | Uint8Array): void;
  closed(code: number): void;
}

const SEAT_HOLD_MS = LIMITS.seatHoldSecs * 1000;
/**
 * The close codes that mean a player left on purpose, so that their seat is not held: a normal close, a page
 * that is going away, and a close that gave no code.
 */
const DELIBERATE_CLOSES = [NORMAL_CLOSE, 1001, 1005];
/** Failures this close together are one fault that keeps coming back. */
const REPEAT_FAILURE_MS = 120_000;
const LONGEST_REST_MS = 60_000;

/**
 * The live side of a session: who has a seat, and the run that they share, with its start, its end and its
 * failures.
 */
export class Room {
  readonly seats = new Seats();
  readonly journal: Journal;
  run: Run | undefined;
  /** Settles when the loop has stopped. */
  loop: Promise<void> = Promise.resolve();

  readonly #context: Context;
  readonly #worldStore: WorldStore;
  readonly #gameFaults: GameFaults;
  readonly #departures = new Departures();
  #lastLeftAtMs = 0;
  #failures = 0;
  #failedAtMs = 0;

  constructor(context: Context, worldStore: WorldStore) {
    this.#context = context;
    this.#worldStore = worldStore;
    this.journal = new Journal(context);
    this.#gameFaults = new GameFaults(context);
    // After a restart, those who were playing get their seats back before any newcomer does.
    const awaited = resumedWorld(context, worldStore, this.journal)?.players.filter(isAwaited) ?? [];
    // There can be more bodies than seats, since one from an earlier restart can outlast its seat. The players
    // who were seen last get the seats.
    awaited.sort((a, b) => b.client.bodyGoesTick - a.client.bodyGoesTick);
    for (const { id } of awaited.slice(0, worldStore.settings.maxPlayers)) {
      this.seats.reserve(id, context.clock.now() + SEAT_HOLD_MS);
    }
  }

  /**
   * True while a run that keeps failing must not start again. The wait grows with each failure, so that a crash
   * loop cannot run up the bill.
   */
  get isResting(): boolean {
    const restMs = this.#failures < 3 ? 0 : Math.min(LONGEST_REST_MS, 2 ** this.#failures * 250);
    return Math.abs(this.#context.clock.now() - this.#failedAtMs) < restMs;
  }

  seat(member: Member, socket: Socket, wire: Wire, joinId?: JoinId): SocketListener {
    const { id } = member;
    const starting = !this.run;
    const run =
      this.run ??
      new Run(this.#context.rules, this.#openWorld(), this.#worldStore, this.journal, this.#gameFaults);
    const { connections } = run.replicator;
    const connection = new Connection(this.#context, run.world, run.inputs, id, socket, wire, joinId);
    const replaced = connections.get(id);
    if (replaced) hangUp(replaced.socket, "replaced");
    connections.set(id, connection);
    this.seats.occupy(id, joinId);
    run.join(member);
    if (starting) this.#start(run);

    // A replaced socket closes after its successor has the seat, so compare connections, not players.
    const isSeated = (): boolean => connections.get(id) === connection;
    return {
      message: (data) => {
        const reason = isSeated() && connection.receive(data);
        if (reason) this.dismiss(id, reason);
      },
      closed: (code) => {
        if (isSeated()) this.#unseat(id, DELIBERATE_CLOSES.includes(code) ? 0 : SEAT_HOLD_MS);
      },
    };
  }

  /** Whether a socket comes too late: its join has left, or a later one of the same client is connected. */
  isOutdated(visitor: Visitor, id: EntityId | undefined): boolean {
    const { joinId } = visitor;
    if (!joinId) return false;
    if (this.#departures.has(identityOf(visitor), joinId, this.#context.clock.now())) return true;
    return id !== undefined && isLaterJoin(this.run?.replicator.connections.get(id)?.joinId, joinId);
  }

  /** Closes an outdated socket, and ends the hold that its approval took. */
  turnAway(visitor: Visitor, id: EntityId | undefined, socket: Socket): void {
    this.seats.release(id ?? identityOf(visitor), visitor.joinId);
    hangUp(socket, "replaced");
  }

  /** Ends one join. `id` is its player's, if they have ever connected. */
  leave(visitor: Visitor, id: EntityId | undefined): void {
    const { joinId } = visitor;
    if (joinId) this.#departures.note(identityOf(visitor), joinId, this.#context.clock.now());
    this.seats.release(identityOf(visitor), joinId);
    if (id === undefined) return;
    this.seats.release(id, joinId);
    // A client often knows that its socket is dead long before the host does, so close that socket now. A leave
    // with no join id closes nothing, since the socket may belong to another join of the same player.
    const connection = this.run?.replicator.connections.get(id);
    if (!joinId || !connection || !isSameJoin(connection.joinId, joinId)) return;
    connection.socket.close(NORMAL_CLOSE, "You left.");
    this.#unseat(id, 0);
  }

  /** Whether they have a seat, or a body in the run. */
  isHere(id: EntityId): boolean {
    const row = this.run && playerById(this.run.world, id);
    return (
      this.seats.holders(this.#context.clock.now()).includes(id) ||
      (!!row && row.client.presence !== "absent")
    );
  }

  dismiss(player: EntityId, reason: CloseReason): void {
    const connection = this.run?.replicator.connections.get(player);
    this.seats.free(player);
    if (!connection) return;
    this.#context.log("info", "playerClosed", { player: entityName(player), reason });
    hangUp(connection.socket, reason);
    this.#unseat(player, 0);
  }

  /** Stops at once, and saves nothing. */
  abandon(reason: CloseReason): void {
    for (const socket of this.halt()) hangUp(socket, reason);
  }

  /** As `abandon`, but the caller closes the sockets, once it knows what to tell them. */
  halt(): Socket[] {
    const connections = [...(this.run?.replicator.connections.values() ?? [])];
    this.run?.replicator.connections.clear();
    this.run = undefined;
    for (const { player } of connections) this.seats.vacate(player, this.#context.clock.now() + SEAT_HOLD_MS);
    return connections.map(({ socket }) => socket);
  }

  #unseat(player: EntityId, holdMs: number): void {
    this.#lastLeftAtMs = this.#context.clock.now();
    this.seats.vacate(player, holdMs > 0 ? this.#lastLeftAtMs + holdMs : undefined);
    this.run?.replicator.connections.delete(player);
    this.run?.command({ type: "leave", player });
  }

  #openWorld(): World {
    const resumed = resumedWorld(this.#context, this.#worldStore, this.journal);
    this.#context.log("info", resumed ? "runResumed" : "runStarted", { tick: resumed?.tick });
    return resumed ?? createWorld(this.#context.rules, this.#worldStore.record);
  }

  #start(run: Run): void {
    this.run = run;
    this.loop = runFixedStepLoop(
      this.#context,
      () => this.run === run,
      (nowMs) => {
        try {
          run.step(nowMs);
          if (run.world.rules.game) this.#gameFaults.note(run.world);
          if (run.world.tick % (TICK_HZ / 2) === 0) this.#checkTimes(run, nowMs);
        } catch (error) {
          this.#fail(run, error, nowMs);
        }
      },
    );
  }

  #checkTimes(run: Run, nowMs: number): void {
    const { connections } = run.replicator;
    for (const connection of connections.values()) {
      const reason = connection.overdue();
      if (reason) this.dismiss(connection.player, reason);
    }
    if (connections.size > 0 || Math.abs(nowMs - this.#lastLeftAtMs) < LIMITS.emptyRunSecs * 1000) return;
    this.#worldStore.saveWaiting(nowMs, true);
    this.journal.close(true);
    this.run = undefined;
    this.#context.log("info", "runEnded", { tick: run.world.tick, ...this.#context.counters });
  }

  /** A failure is handled as a crash is: clients come back to the journal's last good second. */
  #fail(run: Run, error: unknown, nowMs: number): void {
    this.#failures = nowMs - this.#failedAtMs < REPEAT_FAILURE_MS ? this.#failures + 1 : 1;
    this.#failedAtMs = nowMs;
    const unsaved = error instanceof HostError;
    if (!unsaved) {
      const { tick, record } = run.world;
      const repeat = {
        tick,
        seed: record.seed,
        dataHash: this.#context.rules.content.dataHash,
        inputs: this.journal.lastTick,
      };
      this.#context.log("error", "tickFailed", {
        error: (error as Error)?.stack ?? String(error),
        ...repeat,
      });
    }
    // If the fault has come back, its cause is in the state and not in one input. Mark the run as ended, so
    // that the next join starts afresh and does not resume into the same fault.
    this.journal.close(!unsaved && this.#failures > 1, error);
    const message = unsaved ? error.message : "The game hit a fault, and is going back a moment.";
    for (const { channel } of run.replicator.connections.values()) {
      channel.send({ type: "error", code: "unavailable", message });
    }
    this.abandon("restarting");
  }
}

export function hangUp(socket: Socket, reason: CloseReason): void {
  socket.close(CLOSES[reason].code, CLOSES[reason].message);
}

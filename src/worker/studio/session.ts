import type { Rules } from "../../content/rules.ts";
import { type Answer, answer } from "../../durable/answer.ts";
import type { Env } from "../../durable/env.ts";
import type { SessionObject } from "../../durable/session-object.ts";
import { HostError } from "../../protocol/codes.ts";
import { newDeltaEncoder } from "../../protocol/delta-encoder.ts";
import { inspect } from "../../protocol/inspection.ts";
import { explainIssues } from "../../protocol/issues.ts";
import { type LiveSession, type Order, orderBody } from "../../protocol/studio.ts";
import type { Run } from "../../session/run.ts";
import { clearEvents } from "../../sim/core/events.ts";
import { entityName } from "../../sim/core/ids.ts";
import { TICK_MS } from "../../sim/math/time.ts";
import { StudioClock } from "./clock.ts";
import { spawnByOrder } from "./spawn.ts";

export interface Inspectable extends SessionObject {
  look(): Promise<Answer<LiveSession>>;
  obey(order: unknown): Promise<Answer<LiveSession>>;
}

declare class ProjectSession extends SessionObject {
  protected readonly rules: Rules;
  protected readonly content: unknown;
}

/** The storage key for how far the clock is ahead of real time, so that a reload does not undo a skip. */
const AHEAD = "studio.aheadMs";
const HEARTBEAT_MS = 500;
/** A pause ends once no studio has polled for this long. A hidden tab may poll only once a minute. */
const FORSAKEN_MS = 90_000;

/** A project's own Durable Object, with the studio's controls added. Only `tidehost dev` calls this. */
export function inspectable(
  Base: typeof ProjectSession,
): new (
  state: DurableObjectState,
  env: Env,
) => Inspectable {
  return class Session extends Base {
    protected override readonly clock: StudioClock = new StudioClock(
      this.ctx.storage.kv.get<number>(AHEAD) ?? 0,
      () => this.#heartbeat(),
    );
    #pausedRun: Run | undefined;
    #lookedAtMs = 0;
    #beatAtMs = 0;

    look(): Promise<Answer<LiveSession>> {
      return answer(() => this.#describe());
    }

    obey(body: unknown): Promise<Answer<LiveSession>> {
      return answer(async () => {
        const { data: order, error } = orderBody.safeParse(body);
        if (error) throw new HostError("invalidRequest", explainIssues(error, "body"));
        const { run } = this.session.room;
        if (!run) throw new HostError("invalidRequest", "This world is asleep. Join it, or add a bot.");
        this.#lookedAtMs = Date.now();
        const spawned = await this.#carryOut(run, order);
        return { ...this.#describe(), spawned };
      });
    }

    /** It takes a tick to seat a player, so a paused session runs one. */
    override fetch(request: Request): Response {
      const response = super.fetch(request);
      if (this.clock.paused) this.clock.steps++;
      return response;
    }

    #describe(): LiveSession {
      this.#lookedAtMs = Date.now();
      const world = this.session.room.run?.world;
      if (!world) return { run: null };
      const { pace, createdAtMs } = world.record;
      return {
        run: {
          inspection: inspect(world, newDeltaEncoder(this.rules)),
          tide: world.tide && { pace, createdAtMs },
          dataHash: this.rules.content.dataHash,
          paused: this.clock.paused,
        },
      };
    }

    async #carryOut(run: Run, order: Order): Promise<string | undefined> {
      const { clock } = this;
      if (order.do === "spawn") {
        const { id } = spawnByOrder(run.world, order);
        this.#startSegment(run);
        return entityName(id);
      }
      if (order.do === "pause" || order.do === "step") {
        clock.paused = true;
        this.#pausedRun = run;
      }
      await this.#settle();
      if (order.do === "pause") return undefined;
      if (order.do === "resume") clock.paused = false;
      if (order.do === "skip") clock.skipTo(order.toMs);
      if (clock.paused) clock.steps += order.do === "step" ? order.ticks : 1;
      greetAfresh(run);
      await this.#settle();
      this.ctx.storage.kv.put(AHEAD, clock.aheadMs);
      // A journal that was last written before the skip looks too old to resume from.
      if (order.do === "skip" && this.session.room.run === run) this.#startSegment(run);
      return undefined;
    }

    async #settle(): Promise<void> {
      while (this.clock.paused && !this.clock.isStill) {
        if (this.#isPausedRunOver()) this.clock.paused = false;
        await scheduler.wait(TICK_MS / 2);
      }
    }

    /** The studio's changes are not inputs that a replay could repeat, so the journal restarts from a snapshot. */
    #startSegment({ world }: Run): void {
      const { journal } = this.session.room;
      this.clock.rewind();
      journal.close(false);
      journal.begin(world);
      journal.close(false);
    }

    /** Clients take silence for a dead socket, so a paused session goes on sending its state. */
    #heartbeat(): void {
      const run = this.#pausedRun;
      if (!run || this.#isPausedRunOver()) {
        this.clock.paused = false;
        return;
      }
      if (Date.now() - this.#beatAtMs < HEARTBEAT_MS) return;
      this.#beatAtMs = Date.now();
      this.ctx.storage.kv.put(AHEAD, this.clock.aheadMs);
      // The studio's page has been closed, so nobody could end this pause.
      if (Date.now() - this.#lookedAtMs > FORSAKEN_MS) {
        this.clock.paused = false;
        greetAfresh(run);
        return;
      }
      // Clear the last tick's events, or each heartbeat would send them again.
      clearEvents(run.world.events);
      for (const { channel } of run.replicator.connections.values()) {
        if (channel.flow === "live") channel.flow = "caughtUp";
      }
      run.replicator.replicate(run.world);
    }

    #isPausedRunOver(): boolean {
      try {
        return this.session.room.run !== this.#pausedRun;
      } catch {
        // `session` throws once the world has been deleted, and that ends the run too.
        return true;
      }
    }
  };
}

/** A client sets its clocks by the welcome, so the next tick sends everyone another. */
function greetAfresh({ replicator }: Run): void {
  for (const { channel } of replicator.connections.values()) channel.flow = "new";
}

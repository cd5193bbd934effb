// The least that a 50 Hz host can do: our loop, alarm and sockets, with no game. A frame of the asked size
// holds the tick's number and the first socket's last move, unread, so that a client can see input arrive.

import { DurableObject } from "cloudflare:workers";
import { upgrade } from "../../src/durable/socket.ts";
import { type Context, type Dependencies, newContext } from "../../src/session/context.ts";
import { runFixedStepLoop } from "../../src/session/loop.ts";
import type { Socket } from "../../src/session/ports.ts";

export class Session extends DurableObject {
  readonly #sockets = new Set<Socket>();
  #lastMove: Uint8Array = new Uint8Array();

  override fetch(request: Request): Response {
    return upgrade(request, (socket) => {
      const isFirst = this.#sockets.add(socket).size === 1;
      if (isFirst) this.#start(Number(new URL(request.url).searchParams.get("bytes")));
      return {
        message: (data) => {
          if (isFirst && typeof data !== "string") this.#lastMove = data;
        },
        closed: () => this.#sockets.delete(socket),
      };
    });
  }

  override async alarm(): Promise<void> {
    await scheduler.wait(10_000);
    if (this.#sockets.size > 0) await this.ctx.storage.setAlarm(Date.now(), { allowUnconfirmed: true });
  }

  #start(frameBytes: number): void {
    const clock = { now: () => Date.now(), sleep: (ms: number) => scheduler.wait(ms) };
    const context: Context = newContext({ clock } as Dependencies);
    let tick = 0;
    const step = (): void => {
      const frame = new Uint8Array(frameBytes);
      new DataView(frame.buffer).setUint32(0, ++tick);
      frame[4] = this.#lastMove.length;
      frame.set(this.#lastMove, 5);
      for (const socket of this.#sockets) socket.send(frame);
    };
    void runFixedStepLoop(context, () => this.#sockets.size > 0, step);
    void this.ctx.storage.setAlarm(Date.now(), { allowUnconfirmed: true });
  }
}

/** The local host binds this name too. */
export class SessionIndex extends DurableObject {}

export default {
  fetch: (request: Request, env: { SESSIONS: DurableObjectNamespace }): Promise<Response> =>
    env.SESSIONS.getByName(new URL(request.url).pathname).fetch(request),
};

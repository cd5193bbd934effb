// The real worker, with a route that makes each session's journal open a long segment every few ticks.

import content from "tidehost:content";
import { createHost } from "../../../src/worker/index.ts";

const host = createHost({ content });

export const { SessionIndex } = host;

/** Ten minutes of a horde's snapshots fit in an RPC, so each is padded with a name that no entity has. */
const PADDING = { 0: "x".repeat(1_500_000) };

export class Session extends host.Session {
  async openSegments(count) {
    const { journal, run } = this.session.room;
    for (let left = count; left > 0; left--) {
      const { tick } = run.world;
      while (run.world.tick < tick + 2) await scheduler.wait(20);
      journal.close(false);
      run.world.names = PADDING;
      journal.begin(run.world);
    }
  }
}

export default {
  async fetch(request, env, context) {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname !== "/segments") return host.worker.fetch(request, env, context);
    await env.SESSIONS.getByName(searchParams.get("of")).openSegments(Number(searchParams.get("count")));
    return Response.json({});
  },
};

// The worker of a project that 0.1.0 made, so it exports no `Profile`. A join's token is taken for its account's id.
// Locally all objects share one isolate, so they share the switch that puts sessions out of their accounts' reach.

import content from "tidehost:content";
import game from "tidehost:game";
import { createHost } from "../../src/worker/index.ts";

const host = createHost({
  content,
  game,
  mayJoin({ request }) {
    const accountId = request.headers.get("authorization")?.slice("Bearer ".length);
    return accountId ? { accountId } : true;
  },
});
let isReachable = true;

export class Session extends host.Session {
  constructor(ctx, env) {
    super(ctx, env.UNBOUND ? { ...env, PROFILES: undefined } : env);
  }

  recallProfile(...args) {
    if (!isReachable) throw new Error("The session is down.");
    return super.recallProfile(...args);
  }
}

export const { SessionIndex } = host;

export default {
  fetch(request, env, context) {
    const url = new URL(request.url);
    if (url.pathname !== "/rig") return host.worker.fetch(request, env, context);
    isReachable = url.searchParams.get("sessions") === "up";
    return Response.json({});
  },
};

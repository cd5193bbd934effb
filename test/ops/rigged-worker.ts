// The real worker, with switches that take its index down and swell its journal, and a record of the location
// hints that it gives. Locally all objects share one isolate, so they share these variables.

import content from "tidehost:content";
import { createHost } from "../../src/worker/index.ts";

const host = createHost({ content, mayJoin: ({ name }) => name !== "Banned" });
const hints = {};
let index = "up";
let journalPadding = "";

export class Session extends host.Session {
  constructor(ctx, env) {
    super(ctx, env);
    const put = ctx.storage.put.bind(ctx.storage);
    ctx.storage.put = (key, chapter, options) => put(key, { ...chapter, journalPadding }, options);
  }
}

export class SessionIndex extends host.SessionIndex {}

for (const method of ["report", "page", "claim", "hasVacancy"]) {
  SessionIndex.prototype[method] = function (...args) {
    if (index === "down" || (index === "deaf" && method === "report")) throw new Error("The index is down.");
    return host.SessionIndex.prototype[method].apply(this, args);
  };
}

export default {
  fetch(request, env, context) {
    const url = new URL(request.url);
    if (url.pathname === "/rig") {
      index = url.searchParams.get("index") ?? index;
      if (url.searchParams.get("journal") === "oversized") journalPadding = "x".repeat(5_000_000);
      return Response.json({ hints });
    }
    const SESSIONS = {
      getByName(name, options) {
        // Only the first request for an object decides where it lives.
        if (!(name in hints)) hints[name] = options?.locationHint ?? null;
        return env.SESSIONS.getByName(name, options);
      },
    };
    return host.worker.fetch(request, { ...env, SESSIONS }, context);
  },
};

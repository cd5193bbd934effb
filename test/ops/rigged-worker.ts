// The real worker, with switches that take its index down, swell its journal and break its alarms, and a record
// of the location hints that it gives and the rows that it reads. Locally all objects share one isolate, so they
// share these variables.

import content from "tidehost:content";
import { createHost } from "../../src/worker/index.ts";

const host = createHost({ content, mayJoin: ({ name }) => name !== "Banned" });
const hints = {};
let index = "up";
let journalPadding;
let alarms = "sound";
const journalReads = [];

export class Session extends host.Session {
  constructor(ctx, env) {
    super(ctx, env);
    const put = ctx.storage.put.bind(ctx.storage);
    ctx.storage.put = (rows, options) => put({ ...rows, ...(journalPadding && { journalPadding }) }, options);
    const setAlarm = ctx.storage.setAlarm.bind(ctx.storage);
    ctx.storage.setAlarm = (atMs, options) => setAlarm(alarms === "refused" ? -1 : atMs, options);
    const { kv } = ctx.storage;
    const get = kv.get.bind(kv);
    kv.get = (key) => {
      if (key.startsWith("journal:")) journalReads.push(key);
      else if (alarms === "throwing") throw new Error("The alarm's work has failed.");
      return get(key);
    };
    Object.defineProperty(ctx.storage, "kv", { value: kv });
  }
}

export class SessionIndex extends host.SessionIndex {}

for (const method of ["report", "page", "claim", "mostCompany"]) {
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
      alarms = url.searchParams.get("alarms") ?? alarms;
      return Response.json({ hints, journalReads });
    }
    const noting = (namespace) => ({
      getByName(name, options) {
        // Only the first request for an object decides where it lives.
        if (!(name in hints)) hints[name] = options?.locationHint ?? null;
        return namespace.getByName(name, options);
      },
    });
    const objects = { SESSIONS: noting(env.SESSIONS), SESSION_INDEX: noting(env.SESSION_INDEX) };
    return host.worker.fetch(request, { ...env, ...objects }, context);
  },
};

// The real worker, on a platform that a test can bend.

import content from "tidehost:content";
import { createHost } from "../../../src/worker/index.ts";

const host = createHost({ content });
export const { SessionIndex } = host;

/** A world with the seed "old" was stored all but a day ago. */
export class Session extends host.Session {
  create(world, overwrite) {
    if (world.seed === "old") world.settings.storedAtMs -= 24 * 3_600_000 - 1;
    return super.create(world, overwrite);
  }

  async leftovers() {
    const tables = this.ctx.storage.sql.exec("SELECT name FROM sqlite_master WHERE name NOT GLOB '_*'");
    const keys = [...this.ctx.storage.kv.list()].map(([key]) => key);
    return [...tables.toArray(), ...keys, await this.ctx.storage.getAlarm()].filter(Boolean);
  }
}

export default {
  /** The header `failures` lists the flags of errors that the first stubs throw. `stubs` counts those made. */
  async fetch(request, env, context) {
    const [, leftoversOf] = request.url.split("/leftovers/");
    if (leftoversOf) return Response.json(await env.SESSIONS.getByName(leftoversOf).leftovers());
    const failures = JSON.parse(request.headers.get("failures") ?? "null");
    if (!failures) return host.worker.fetch(request, env, context);
    let stubs = 0;
    const getByName = (name) => {
      const flags = failures[stubs++];
      if (!flags) return env.SESSIONS.getByName(name);
      const fail = () => Promise.reject(Object.assign(new Error("The object was reset."), flags));
      return new Proxy({}, { get: () => fail });
    };
    const response = await host.worker.fetch(request, { ...env, SESSIONS: { getByName } }, context);
    response.headers.set("stubs", stubs);
    return response;
  },
};

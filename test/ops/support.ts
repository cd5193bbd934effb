import { resolve } from "node:path";
import { onTestFinished } from "vitest";
import { ADMIN_TOKEN, joinBody, startServer } from "../support/server.ts";

export const asOperator = { token: ADMIN_TOKEN };
export const RIGGED = resolve("test/ops/rigged-worker.ts");

/** A server that lasts until the test ends. A concurrent test must give its context. */
export async function ownServer(options = {}, context = { onTestFinished }) {
  const server = await startServer(options);
  context.onTestFinished(() => server.stop());
  return server;
}

export const quickJoin = (server, fields = {}) =>
  server.call("POST", "/v1/quick-join", { body: joinBody(fields) });

export const change = (server, { sessionId, ownerToken }, body) =>
  server.call("PATCH", `/v1/sessions/${sessionId}`, { body, token: ownerToken });

export async function listedIds(server, options = {}) {
  const { body } = await server.call("GET", "/v1/sessions", options);
  return body.sessions?.map(({ sessionId }) => sessionId);
}

/** Maps a few at a time, as a real crowd of callers would. */
export async function inBatches(items, work) {
  const results = [];
  for (let i = 0; i < items.length; i += 20)
    results.push(...(await Promise.all(items.slice(i, i + 20).map(work))));
  return results;
}

import { expect, test } from "vitest";
import { enter } from "../support/plain-client.ts";
import { until } from "../support/until.ts";
import { asOperator, change, listedIds, ownServer, quickJoin, RIGGED } from "./support.ts";

test.concurrent("while the index is down play goes on, and it catches up afterwards, even across a restart", async (context) => {
  const server = await ownServer({ worker: RIGGED }, context);
  const [played, doomed] = [await server.create(), await server.create()];
  const ada = await enter(server, played.sessionId);

  await server.call("GET", "/rig?index=down");
  expect((await server.call("GET", "/v1/sessions")).code).toBe("unavailable");
  expect((await quickJoin(server)).code).toBe("unavailable");
  await until(() => server.logs.some((line) => /"indexFailed".*The index is down/.test(line)));
  const fresh = await server.create();
  expect((await change(server, played, { public: true })).status).toBe(200);
  const erased = await server.call("DELETE", `/v1/sessions/${doomed.sessionId}`, {
    token: doomed.ownerToken,
  });
  expect(erased.status).toBe(204);
  await enter(server, played.sessionId, { name: "Bo" });
  await ada.settled();
  expect(ada.last("state").players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);

  // The switch is in memory, so this brings the index back. Nobody asks the sessions anything again.
  await server.restart();
  const expected = [played.sessionId, fresh.sessionId].sort().join();
  await until(async () => (await listedIds(server, asOperator)).join() === expected);
  await until(async () => (await listedIds(server)).join() === played.sessionId);
});

test.concurrent("an index that is behind sends no stranger into a session that has gone private", async (context) => {
  const server = await ownServer({ worker: RIGGED }, context);
  const session = await server.create();
  await change(server, session, { public: true });
  await server.call("GET", "/rig?index=deaf");
  await change(server, session, { public: false });

  const { status, body } = await quickJoin(server);
  expect(status).toBe(200);
  expect(body.sessionId).not.toBe(session.sessionId);

  await server.call("GET", "/rig?index=up");
  await until(async () => (await listedIds(server)).join() === body.sessionId);
});

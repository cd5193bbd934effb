import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect, enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";
import { change } from "./support.ts";

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test("a removed player stays out with the same key, and with a new key once the invite is rotated", async () => {
  const session = await server.create();
  const { sessionId, ownerToken: token } = session;
  const { invite } = (await change(server, session, { invite: true })).body;
  const playerKey = randomUUID();
  const griefer = await enter(server, sessionId, { playerKey, invite });
  const spare = await server.approve(sessionId, { playerKey, invite });

  await server.call("DELETE", `/v1/sessions/${sessionId}/players/${griefer.me().id}`, { token });
  expect(await griefer.closed).toBe(4001);
  expect(await (await connect(spare.body.url)).closed).toBe(4001);
  expect(await server.approve(sessionId, { playerKey, invite })).toMatchObject({
    status: 403,
    code: "removed",
  });

  const rotated = (await change(server, session, { invite: true })).body.invite;
  await server.restart();
  expect(await server.approve(sessionId, { invite })).toMatchObject({ status: 403, code: "inviteInvalid" });
  expect(
    (await server.approve(sessionId, { playerKey: playerKey.toUpperCase(), invite: rotated })).code,
  ).toBe("removed");
  expect((await server.approve(sessionId, { invite: null })).code).toBe("inviteInvalid");
  expect((await server.approve(sessionId, { invite: rotated })).status).toBe(200);
});

test.each([
  ["a lock", "locked", "locked"],
  ["an invite", "invite", "inviteInvalid"],
])("%s stops newcomers only, until it is lifted", async (_name, setting, code) => {
  const session = await server.create();
  const { sessionId } = session;
  const playerKey = randomUUID();
  const away = await enter(server, sessionId, { playerKey });
  const { id } = away.me();
  await away.leave();
  const playing = await enter(server, sessionId);

  await change(server, session, { [setting]: true });
  expect(await server.approve(sessionId)).toMatchObject({ status: 403, code });
  expect((await enter(server, sessionId, { playerKey })).me().id).toBe(id);
  await playing.settled();

  await change(server, session, { [setting]: false });
  expect((await server.approve(sessionId)).status).toBe(200);
});

test("a lock stops even a newcomer who has the invite, which the invite link carries", async () => {
  const session = await server.create();
  const { invite, inviteUrl } = (await change(server, session, { invite: true, locked: true })).body;
  expect(Object.fromEntries(new URL(inviteUrl).searchParams)).toEqual({ session: session.sessionId, invite });
  expect((await server.approve(session.sessionId, { invite })).code).toBe("locked");
});

test.each([
  [{ locked: true }, "locked"],
  [{ invite: true }, "inviteInvalid"],
])("a newcomer's ticket from before %j lets nobody in, and holds no seat", async (body, code) => {
  const session = await server.create({ maxPlayers: 1 });
  const early = await server.approve(session.sessionId);
  await change(server, session, body);
  const late = await connect(early.body.url);
  await late.closed;
  expect(late.heard).toMatchObject([{ type: "error", code }]);
  await change(server, session, { locked: false, invite: false });
  expect((await server.approve(session.sessionId)).status).toBe(200);
});

test("a misspelt setting is refused, so no owner believes that a door is shut", async () => {
  const answer = await change(server, await server.create(), { lock: true });
  expect(answer).toMatchObject({
    status: 400,
    body: { error: { message: expect.stringContaining("lock") } },
  });
});

test("only a player's exact id removes them", async () => {
  const { sessionId, ownerToken: token } = await server.create();
  const { id } = (await enter(server, sessionId)).me();
  const path = `/v1/sessions/${sessionId}/players/${id.replace("p", "p0")}`;
  expect((await server.call("DELETE", path, { token })).status).toBe(404);
});

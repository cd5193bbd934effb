import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { join, ownerControls } from "../../src/client/index.ts";
import { connect, enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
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

test("a misspelt setting is refused, so no owner believes that a session is locked", async () => {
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

test("the owner lists everyone who has played, removes one who has left, and lets them back in", async () => {
  const session = await server.create();
  const { sessionId } = session;
  const owner = ownerControls(server.url, session);
  const playerKey = randomUUID();
  await (await enter(server, sessionId, { playerKey, name: "Gone" })).leave();
  await enter(server, sessionId, { name: "Here" });

  await owner.removePlayer("p1");
  expect(await owner.players()).toEqual([
    { id: "p1", name: "Gone", connected: false, removed: true },
    { id: "p2", name: "Here", connected: true, removed: false },
  ]);
  expect((await server.approve(sessionId, { playerKey })).code).toBe("removed");

  await owner.access({ locked: true });
  await owner.readmitPlayer("p1");
  await server.restart();
  expect((await enter(server, sessionId, { playerKey })).me().id).toBe("p1");
  await expect(owner.readmitPlayer("p9")).rejects.toMatchObject({ code: "notFound" });
  const stranger = ownerControls(server.url, { sessionId, ownerToken: "guess" });
  await expect(stranger.players()).rejects.toMatchObject({ code: "unauthorized" });
  await expect(stranger.readmitPlayer("p1")).rejects.toMatchObject({ code: "unauthorized" });
});

test("a member brings a companion past a lock, who gets in neither alone nor once the member is removed", async () => {
  const session = await server.create();
  const { sessionId } = session;
  const [sponsorKey, playerKey] = [randomUUID(), randomUUID()];
  const member = await enter(server, sessionId, { playerKey: sponsorKey });
  await change(server, session, { locked: true, invite: true });

  expect((await enter(server, sessionId, { playerKey, sponsorKey })).me().id).toBe("p2");
  expect((await server.approve(sessionId, { playerKey })).code).toBe("locked");
  expect((await server.approve(sessionId, { playerKey, sponsorKey: randomUUID() })).code).toBe("locked");

  const early = await server.approve(sessionId, { playerKey, sponsorKey });
  await ownerControls(server.url, session).removePlayer(member.me().id);
  expect((await server.approve(sessionId, { playerKey, sponsorKey })).code).toBe("removed");
  expect(await (await connect(early.body.url)).closed).toBe(4001);
});

test("a knock tells which keys have played and whether a code works, and takes no seat", async () => {
  const session = await server.create();
  const { sessionId } = session;
  const knock = (body) => server.call("POST", `/v1/sessions/${sessionId}/knock`, { body });
  const playerKey = randomUUID();
  await enter(server, sessionId, { playerKey, name: "Ada" });
  expect((await knock({ playerKeys: [randomUUID(), playerKey] })).body).toEqual({
    players: [null, { id: "p1", name: "Ada", connected: true, removed: false }],
    createdAtMs: (await ownerControls(server.url, session).exportWorld()).createdAtMs,
    locked: false,
    inviteWorks: true,
  });

  const { invite } = (await change(server, session, { invite: true, locked: true })).body;
  expect((await knock({ invite })).body).toMatchObject({ players: [], locked: true, inviteWorks: true });
  for (const body of [{}, { invite: "old" }]) expect((await knock(body)).body.inviteWorks).toBe(false);
  expect((await server.status(sessionId)).players).toHaveLength(1);
  expect((await knock({ playerKeys: Array(101).fill(playerKey) })).status).toBe(400);
});

test("a rename keeps the player and the last seat, and one that is refused changes nothing", async () => {
  const { sessionId } = await server.create({ maxPlayers: 1 });
  const game = await join({ url: server.url, sessionId, name: "Ada" });
  await expect(game.rename(" ")).rejects.toMatchObject({ code: "invalidRequest" });
  expect([game.status, game.me.name]).toEqual(["connected", "Ada"]);
  await game.rename("Bo");
  expect((await server.approve(sessionId)).code).toBe("sessionFull");
  await until(() => game.status === "connected" && game.me.name === "Bo");
  expect(game.playerId).toBe("p1");
  game.leave();
});

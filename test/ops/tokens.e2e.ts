import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { enter } from "../support/plain-client.ts";
import { ADMIN_TOKEN, joinBody, startServer } from "../support/server.ts";
import { asOperator, change, listedIds, ownServer } from "./support.ts";

const PROFILE_ID = "0".repeat(64);

/** Each route, whose token it needs, and how it answers the right one. */
const ROUTES = [
  ["GET /v1/info", "nobody", 200],
  ["GET /v1/content", "nobody", 200],
  ["GET /v1/openapi.json", "nobody", 200],
  ["GET /v1/sessions", "nobody", 200],
  ["POST /v1/sessions", "nobody", 201],
  ["POST /v1/sessions/import", "nobody", 201, ({ backup }) => backup.world],
  ["POST /v1/quick-join", "nobody", 200, () => joinBody()],
  ["POST /v1/sessions/{id}/join", "nobody", 200, () => joinBody()],
  ["POST /v1/sessions/{id}/knock", "nobody", 200, () => ({})],
  ["GET /v1/sessions/{id}", "nobody", 200],
  ["GET /v1/sessions/{id}/layout", "nobody", 200],
  // No token stands in for a ticket.
  ["GET /v1/sessions/{id}/socket", "nobody", 401],
  ["POST /v1/sessions/{id}/leave", "nobody", 401, () => ({ ticket: "none" })],
  ["GET /v1/sessions/{id}/players", "owner", 200],
  ["POST /v1/sessions/{id}/players/{player}/readmit", "owner", 204],
  ["PATCH /v1/sessions/{id}", "owner", 200, () => ({ locked: true })],
  ["DELETE /v1/sessions/{id}/players/{player}", "owner", 204],
  ["GET /v1/sessions/{id}/export", "owner", 200],
  ["GET /v1/sessions/{id}/replay", "owner", 200],
  ["DELETE /v1/sessions/{id}", "owner", 204],
  ["POST /v1/sessions/{id}/owner-token", "operator", 200],
  ["GET /v1/sessions/{id}/backup", "operator", 200],
  [
    "PUT /v1/sessions/{id}/backup",
    "operator",
    204,
    ({ backup }) => ({ ...backup, world: { ...backup.world, seed: "x" } }),
  ],
  // This game has no profiles. profiles.e2e.ts has the answers of one that does.
  ["GET /v1/profiles", "operator", 200],
  ["POST /v1/profiles/read", "operator", 404, () => ({ accountId: "ada" })],
  ["POST /v1/profiles/erase", "operator", 404, () => ({ accountId: "ada" })],
  ["PUT /v1/profiles/{profile}", "operator", 404, () => ({ id: PROFILE_ID, profile: {} })],
];

let server;
let other;
beforeAll(async () => {
  // Each test plays in a session or three, which would otherwise tick on through all the others.
  server = await startServer({ limits: { emptyRunSecs: 1 } });
  other = await server.create();
});
afterAll(() => server.stop());

const backupOf = async ({ sessionId }) =>
  (await server.call("GET", `/v1/sessions/${sessionId}/backup`, asOperator)).body;

async function playedSession(on = server) {
  const session = await on.create({ maxPlayers: 16 });
  await (await enter(on, session.sessionId)).leave();
  return session;
}

function send(on, [route, , , body], session, token) {
  const [method, path] = route
    .replace("{id}", session.sessionId)
    .replace("{player}", "p1")
    .replace("{profile}", PROFILE_ID)
    .split(" ");
  return on.call(method, `${path}?overwrite=true`, { token, body: body?.(session) });
}

test("the table above has every route of the host", async () => {
  const { paths } = (await server.call("GET", "/v1/openapi.json")).body;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(routes.sort()).toEqual(ROUTES.map(([route]) => route).sort());
});

describe.each(ROUTES.map((row) => [row[0], row]))("%s", (_name, row) => {
  const [, needs, status] = row;

  test(`answers no token, a wrong one and another session's alike, and needs ${needs}'s`, async () => {
    const session = await playedSession();
    session.backup = await backupOf(session);
    const wrong = [
      undefined,
      "wrong",
      other.ownerToken,
      ...(needs === "operator" ? [session.ownerToken] : []),
    ];
    for (const token of wrong) {
      const answer = await send(server, row, session, token);
      expect(answer.status).toBe(needs === "nobody" ? status : 401);
      if (needs !== "nobody") expect(answer.code).toBe("unauthorized");
    }
    expect(await backupOf(session)).toEqual(session.backup);
    if (needs === "owner")
      expect((await send(server, row, await playedSession(), ADMIN_TOKEN)).status).toBe(status);
    const right = needs === "operator" ? ADMIN_TOKEN : session.ownerToken;
    expect((await send(server, row, session, right)).status).toBe(status);
  });
});

test("only the operator's list has the private sessions", async () => {
  for (const token of [undefined, "wrong", other.ownerToken]) {
    expect(await listedIds(server, { token })).not.toContain(other.sessionId);
  }
  expect(await listedIds(server, asOperator)).toContain(other.sessionId);
});

test("a reissued owner's token works, and voids the old", async () => {
  const session = await server.create();
  const { body } = await server.call("POST", `/v1/sessions/${session.sessionId}/owner-token`, asOperator);
  expect((await change(server, session, {})).status).toBe(401);
  expect((await change(server, { ...session, ...body }, {})).status).toBe(200);
});

test.each([undefined, ""])("while ADMIN_TOKEN is %j, no token is the operator's", async (value) => {
  const host = await ownServer({ vars: { ADMIN_TOKEN: value } });
  const session = { ...(await host.create()), backup: await backupOf(other) };
  for (const authorization of [
    "Bearer",
    "Bearer ",
    "Bearer undefined",
    "Bearer null",
    `Bearer ${ADMIN_TOKEN}`,
  ]) {
    const headers = { authorization };
    expect((await host.call("GET", "/v1/sessions", { headers })).body).toEqual({ sessions: [], all: false });
    const withHeader = { call: (method, path, options) => host.call(method, path, { ...options, headers }) };
    for (const row of ROUTES.filter(([, needs]) => needs !== "nobody")) {
      expect((await send(withHeader, row, session, undefined)).status).toBe(401);
    }
  }
});

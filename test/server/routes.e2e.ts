import { readdirSync } from "node:fs";
import { decode } from "hono/jwt";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { layoutAnswer, statusAnswer } from "../../src/protocol/bodies.ts";
import { newSessionId } from "../../src/worker/secrets.ts";
import { rules } from "../support/content.ts";
import { connect } from "../support/plain-client.ts";
import { joinBody, startServer } from "../support/server.ts";

let server;
let sessionId;
beforeAll(async () => {
  server = await startServer();
  ({ sessionId } = await server.create());
});
afterAll(() => server.stop());

test("info names the protocol, the tick rate and the content", async () => {
  const { body } = await server.call("GET", "/v1/info");
  expect(body).toEqual({
    protocol: 1,
    tickHz: 50,
    dataHash: rules.content.dataHash,
    version: expect.any(String),
  });
});

test("clients get the content without any enemy's health", async () => {
  const { body } = await server.call("GET", "/v1/content");
  expect(body.enemies.rusher.attacks[0].telegraphMs).toBe(400);
  expect(Object.values(body.enemies).filter((enemy) => "hp" in enemy)).toEqual([]);
});

test("a session is created with no body at all, and sleeps with its first land docked", async () => {
  const { status, body } = await server.call("POST", "/v1/sessions");
  expect(status).toBe(201);
  expect(body.inviteUrl).toBe(`${server.url}/?session=${body.sessionId}`);
  expect(statusAnswer.parse(await server.status(body.sessionId))).toMatchObject({
    running: false,
    maxPlayers: 5,
    players: [],
    knownLands: ["driftwood-cove"],
    lands: [{ dock: 0, template: "driftwood-cove", cycle: 0, status: "docked" }],
  });
});

test("a seed decides the layout", async () => {
  const nodesOf = async (seed) => {
    const created = await server.create({ seed });
    const { body } = await server.call("GET", `/v1/sessions/${created.sessionId}/layout`);
    const [land] = layoutAnswer.parse(body).lands;
    for (const { x, y } of land.nodes) expect(land.rows[Math.floor(y)][Math.floor(x)]).toBe(".");
    return land.nodes;
  };
  const nodes = await nodesOf("seven");
  expect(nodes).toHaveLength(73);
  expect(await nodesOf("seven")).toEqual(nodes);
  expect(await nodesOf(7)).not.toEqual(nodes);
});

describe("a malformed request names its field", () => {
  const refused = async (path, body, field) => {
    const answer = await server.call("POST", path, { body });
    expect([answer.status, answer.code]).toEqual([400, "invalidRequest"]);
    expect(answer.body.error.message).toContain(field);
  };

  test.each([
    [{ maxPlayers: 17 }, "maxPlayers"],
    [{ maxPlayers: 0 }, "maxPlayers"],
    [{ maxPlayers: 2.5 }, "maxPlayers"],
    [{ seed: {} }, "seed"],
    [{ pace: "slow" }, "pace"],
    [{ pace: { windowSecs: -1, absentSecs: 1, graceSecs: 1, preloadSecs: 1 } }, "pace.windowSecs"],
    [{ pace: { windowSecs: 9, absentSecs: 1, graceSecs: 2, preloadSecs: 1 } }, "pace.graceSecs"],
    ["{", "body"],
    ["null", "body"],
    [`{"seed":${"[".repeat(40)}${"]".repeat(40)}}`, "nest"],
    [new Uint8Array([0x22, 0xc3, 0x22]), "UTF-8"],
    [new Uint8Array(Buffer.from("{}", "utf16le")), "byte-order mark"],
  ])("create: %j", (body, field) => refused("/v1/sessions", body, field));

  test.each([
    [{ playerKey: "me" }, "playerKey"],
    [{ name: " " }, "name"],
    [{ name: "\u200b\u3164" }, "name"],
    [{ name: "a\nb" }, "name"],
    [{ name: "x".repeat(65) }, "name"],
    [{ protocol: undefined }, "protocol"],
    [{ stateHz: 0 }, "stateHz"],
  ])("join: %j", (fields, field) => refused(`/v1/sessions/${sessionId}/join`, joinBody(fields), field));
});

test("a body over 16 KiB is too large", async () => {
  const { status, code } = await server.approve(sessionId, { name: "x".repeat(17_000) });
  expect([status, code]).toEqual([413, "tooLarge"]);
});

test("a body of unstated length is read up to 16 KiB, and no further", async () => {
  const statusOf = async (bytes) => {
    const body = new Blob(["{}".padEnd(bytes)]).stream();
    const options = { method: "POST", headers: { connection: "close" }, body, duplex: "half" };
    return (await fetch(`${server.url}/v1/sessions`, options)).status;
  };
  expect([await statusOf(16_384), await statusOf(16_385)]).toEqual([201, 413]);
});

test("approval checks the protocol and the content", async () => {
  expect(await server.approve(sessionId, { protocol: 2 })).toMatchObject({
    status: 409,
    code: "protocolMismatch",
  });
  expect(await server.approve(sessionId, { dataHash: "0" })).toMatchObject({
    status: 409,
    code: "contentMismatch",
  });
  expect(await server.approve(sessionId, { dataHash: rules.content.dataHash })).toMatchObject({
    status: 200,
  });
});

test("asking about an unknown session stores nothing", async () => {
  const files = () => readdirSync(server.stateDir, { recursive: true }).sort();
  const before = files();
  for (const id of ["nope", "0".repeat(32), `${sessionId.slice(0, -1)}x`, "%00"]) {
    expect(await server.call("GET", `/v1/sessions/${id}`)).toMatchObject({
      status: 404,
      code: "sessionNotFound",
    });
    expect(await server.approve(id)).toMatchObject({ status: 404, code: "sessionNotFound" });
  }
  expect(files()).toEqual(before);

  const wellFormed = newSessionId();
  expect(await server.approve(wellFormed)).toMatchObject({ code: "sessionNotFound" });
  expect(await server.call("GET", `/v1/sessions/${wellFormed}/layout`)).toMatchObject({
    code: "sessionNotFound",
  });
});

test("a ticket opens its own session, and no other", async () => {
  const other = await server.create();
  const { url } = (await server.approve(sessionId)).body;
  for (const wrong of [
    url.replace(sessionId, other.sessionId),
    url.replace("ticket=e", "ticket=f"),
    url.split("?")[0],
  ]) {
    await expect(connect(wrong)).rejects.toThrow("401");
  }
  await (await connect(url)).leave();
});

test("a ticket is good for 30 s", async () => {
  const askedSecs = Date.now() / 1000;
  const { url } = (await server.approve(sessionId)).body;
  const { exp } = decode(new URL(url).searchParams.get("ticket")).payload;
  expect(exp).toBeGreaterThanOrEqual(askedSecs + 30);
  expect(exp).toBeLessThanOrEqual(Date.now() / 1000 + 31);
});

test("a game on another origin may call, and may read a refusal", async () => {
  const origin = "https://game.example";
  const preflight = await server.call("OPTIONS", `/v1/sessions/${sessionId}`, {
    headers: {
      origin,
      "access-control-request-method": "PATCH",
      "access-control-request-headers": "authorization",
    },
  });
  expect(preflight.headers.get("access-control-allow-methods")).toContain("PATCH");
  expect(preflight.headers.get("access-control-allow-headers")).toBe("authorization");
  const refusal = await server.approve("nope", {}, { headers: { origin } });
  expect(refusal.headers.get("access-control-allow-origin")).toBe("*");
});

test("the OpenAPI document describes each route by its schemas", async () => {
  const { paths } = (await server.call("GET", "/v1/openapi.json")).body;
  const { requestBody, parameters } = paths["/v1/sessions/{id}/join"].post;
  expect(requestBody.content["application/json"].schema.required).toEqual(["playerKey", "name", "protocol"]);
  expect(parameters).toMatchObject([{ name: "id", in: "path" }]);
  expect(Object.keys(paths["/v1/sessions/{id}"]).sort()).toEqual(["delete", "get", "patch"]);
  expect(paths["/v1/sessions/{id}/export"].get.security).toHaveLength(2);
});

test("a deployment without TICKET_SECRET serves nothing, and says what to run", async () => {
  const bare = await startServer({ vars: { TICKET_SECRET: "" } });
  const answers = [await bare.call("GET", "/v1/info"), await bare.call("POST", "/v1/sessions")];
  await bare.stop();
  for (const { status, body } of answers) {
    expect(status).toBe(503);
    expect(body.error.message).toContain("wrangler secret put TICKET_SECRET");
  }
});

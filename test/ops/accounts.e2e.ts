import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { sign } from "hono/jwt";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createSession, join, ownerControls } from "../../src/client/index.ts";
import { countIn, gather, goAshore, isletContent } from "../support/islet.ts";
import { startServer } from "../support/server.ts";

const ACCOUNTS_SECRET = "shared with the login";
const inAnHour = Math.floor(Date.now() / 1000) + 3600;
const tokenFor = (claims, secret = ACCOUNTS_SECRET) =>
  sign({ aud: "my-game", exp: inAnHour, ...claims }, secret);

let server;
let ada;
beforeAll(async () => {
  const worker = resolve("examples/accounts/worker.ts");
  server = await startServer({ worker, content: isletContent(), vars: { ACCOUNTS_SECRET } });
  ada = await tokenFor({ sub: "ada", name: "Ada Lovelace" });
});
afterAll(() => server.stop());

async function play(sessionId, options = {}) {
  const game = await join({ url: server.url, sessionId, name: "Guest", ...options });
  onTestFinished(() => game.leave());
  return game;
}

test("an account adopts its guest's bag, has it on any device, and takes it from the key", async () => {
  const { sessionId } = await createSession(server.url, { token: ada });
  const guest = await play(sessionId);
  await goAshore(guest);
  await gather(guest, "driftwood", 1);
  const { playerKey, playerId } = guest;
  guest.leave();

  const signedIn = await play(sessionId, { playerKey, token: ada });
  const earned = countIn(signedIn.bag, "driftwood");
  expect(earned).toBeGreaterThanOrEqual(1);
  expect(signedIn.me).toMatchObject({ id: playerId, name: "Ada Lovelace" });
  signedIn.leave();

  await server.restart();
  const phone = await play(sessionId, { token: () => ada });
  expect([phone.playerId, countIn(phone.bag, "driftwood")]).toEqual([playerId, earned]);
  // Whoever next uses that browser, as a guest or as themselves, is someone else.
  for (const token of [undefined, await tokenFor({ sub: "bo" })]) {
    const next = await play(sessionId, { playerKey, token });
    expect(next.playerId).not.toBe(playerId);
    expect(countIn(next.bag, "driftwood")).toBe(0);
    next.leave();
  }
});

test("an account that has played here keeps its own player, and leaves the guest's alone", async () => {
  const { sessionId } = await createSession(server.url, { token: ada });
  const first = await play(sessionId, { token: ada });
  const guest = await play(sessionId);
  expect((await play(sessionId, { token: ada, playerKey: guest.playerKey })).playerId).toBe(first.playerId);
  expect((await play(sessionId, { playerKey: guest.playerKey })).playerId).toBe(guest.playerId);
});

test("a removed account stays out with any key, and a removed key with any account", async () => {
  const created = await createSession(server.url, { token: ada });
  const { sessionId } = created;
  const token = await tokenFor({ sub: "griefer" });
  const guest = await play(sessionId);
  for (const { playerId } of [await play(sessionId, { token }), guest]) {
    await ownerControls(server.url, created).removePlayer(playerId);
  }
  expect((await server.approve(sessionId, { playerKey: randomUUID() }, { token })).code).toBe("removed");
  expect((await server.approve(sessionId, { playerKey: guest.playerKey }, { token: ada })).code).toBe(
    "removed",
  );
});

test("a guest cannot start a session", async () => {
  await expect(createSession(server.url)).rejects.toMatchObject({ code: "unauthorized" });
});

test.each([
  ["is no JWT", () => "nonsense"],
  ["has another's signature", () => tokenFor({ sub: "ada" }, "another secret")],
  ["has run out", () => tokenFor({ sub: "ada", exp: 1 })],
  ["never runs out", () => tokenFor({ sub: "ada", exp: undefined })],
  ["is for another service", () => tokenFor({ sub: "ada", aud: "shop" })],
  ["names nobody", () => tokenFor({})],
])("a token that %s neither creates nor joins", async (_name, make) => {
  const token = await make();
  const { sessionId } = await createSession(server.url, { token: ada });
  expect((await server.call("POST", "/v1/sessions", { token })).status).toBe(401);
  expect((await server.approve(sessionId, {}, { token })).status).toBe(401);
});

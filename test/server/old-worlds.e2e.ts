import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { enter } from "../support/plain-client.ts";
import { ADMIN_TOKEN, startServer } from "../support/server.ts";

const folder = "test/fixtures/worlds";

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test("this release has left a world: npm run record-world", () => {
  expect(readdirSync(folder)).toContain(`${manifest.version}.json`);
});

describe.each(readdirSync(folder))("the world in %s", (name) => {
  const kept = JSON.parse(readFileSync(join(folder, name), "utf8"));

  async function expectWhole(sessionId) {
    // Before anyone joins, because a run replaces a docking that the tide has long since taken away.
    const { body } = await server.call("GET", `/v1/sessions/${sessionId}/export`, { token: ADMIN_TOKEN });
    const { seed, pace, createdAtMs, knownLands, knownRecipes, dockings } = kept.exported;
    expect(body).toMatchObject({ seed, pace, createdAtMs, knownLands, knownRecipes, dockings });
    const client = await enter(server, sessionId, { playerKey: kept.playerKey });
    expect(client.me().id).toBe(kept.exported.players[0].id);
    expect(client.last("bag")).toMatchObject(kept.bag);
    await client.leave();
  }

  test("opens as it was stored", async () => {
    for (const [file, gzipped] of Object.entries(kept.gzippedFiles)) {
      const path = join(server.stateDir, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, gunzipSync(Buffer.from(gzipped, "base64")));
    }
    await expectWhole(kept.sessionId);
  });

  test("imports from its export", async () => {
    await expectWhole(
      (await server.call("POST", "/v1/sessions/import", { body: kept.exported })).body.sessionId,
    );
  });
});

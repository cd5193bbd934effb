// 127.0.0.2 stands in for the machine's address on a network. Linux has all of 127.0.0.0/8, and macOS does not.

import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join as joinPath, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createSession, join, ownerControls } from "../../src/client/index.ts";
import { scratch, spawnTidehost } from "../support/command.ts";
import { startDev } from "../support/dev.ts";
import { ADMIN_TOKEN, apiAt } from "../support/server.ts";
import { until } from "../support/until.ts";

describe.runIf(process.platform === "linux")("dev --host", () => {
  const cwd = mkdtempSync(joinPath(tmpdir(), "tidehost-dev-"));
  let local;
  let network;
  beforeAll(async () => {
    writeFileSync(joinPath(cwd, "wrangler.toml"), '[vars]\nFRAME_ANCESTORS = "https://portal.example"');
    local = await startDev({
      cwd,
      args: ["--host", "127.0.0.2", "--data", resolve("data")],
      env: { ADMIN_TOKEN },
    });
    network = apiAt(
      /On a phone on the same network, open (http:\/\/127\.0\.0\.2:\d+)\n/.exec(local.output())[1],
    );
  });
  afterAll(async () => {
    await local.stop();
    rmSync(cwd, { recursive: true, force: true });
  });

  /** `fetch` would tidy the path, and keep a Host of its own. */
  async function get(path, headers = {}, { url } = network) {
    const [response] = await once(request(url, { path, headers, agent: false }).end(), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  test("a phone gets the page, plays, and owns its session, all at the address that was printed", async () => {
    expect((await get("/")).body).toContain("main.js");
    const created = await createSession(network.url);
    expect((await network.create()).inviteUrl).toContain(`${network.url}/?session=`);
    const game = await join({ url: network.url, sessionId: created.sessionId, name: "Ada" });
    await until(() => game.rttMs > 0);
    expect(await ownerControls(network.url, created).access({ locked: true })).toMatchObject({
      locked: true,
    });
    game.leave();
    await until(async () => (await network.status(created.sessionId)).players.length === 0);
  });

  test("a socket that the host refuses gets the host's answer", async () => {
    const path = `/v1/sessions/${(await network.create()).sessionId}/socket?ticket=old`;
    const { status, body } = await get(path, { connection: "upgrade", upgrade: "websocket" });
    expect([status, JSON.parse(body).error.code]).toEqual([401, "unauthorized"]);
  });

  test("a client that offers HTTP/2 is answered all the same", async () => {
    const headers = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" };
    const asked = request(`${network.url}/v1/sessions`, { method: "POST", headers, agent: false });
    const [response] = await once(asked.end('{"maxPlayers":2}'), "response");
    const { sessionId } = JSON.parse(await text(response));
    expect((await network.status(sessionId)).maxPlayers).toBe(2);
    expect((await get("/studio", headers)).status).toBe(403);
  });

  test("the studio stays local, whatever a request says of itself", async () => {
    const host = new URL(local.url).host;
    const api = "/studio/api/sessions";
    expect((await get(api, {}, local)).status).toBe(200);
    for (const path of [
      "/studio",
      api,
      `/v1/..${api}`,
      `/v1/%2e%2e${api}`,
      local.url + api,
      "/cdn-cgi/mf/reload",
    ]) {
      expect((await get(path, { host })).status, path).toBe(403);
      expect((await get(path, { host, connection: "upgrade", upgrade: "websocket" })).status, path).toBe(403);
    }
    expect((await get("/api/sessions", { host: `${host}/studio` })).status).toBe(403);
    for (const header of [{ "mf-original-url": local.url + api }, { "mf-route-override": "studio" }])
      expect((await get("/v1/info", { host, ...header })).body).toContain("tickHz");
    // As through a tunnel that rewrites Host.
    expect((await get(api, { "x-forwarded-for": "127.0.0.2" }, local)).status).toBe(403);
  });

  test("the operator's token counts for nothing from the network", async () => {
    const path = `/v1/sessions/${(await local.create()).sessionId}`;
    const asOperator = { token: ADMIN_TOKEN };
    for (const [method, route] of [
      ["GET", "backup"],
      ["GET", "export"],
      ["POST", "owner-token"],
    ]) {
      expect((await network.call(method, `${path}/${route}`, asOperator)).status).toBe(401);
      expect((await local.call(method, `${path}/${route}`, asOperator)).status).toBe(200);
    }
    expect((await network.call("GET", "/v1/sessions", asOperator)).body).toEqual({
      sessions: [],
      all: false,
    });
  });

  test("the portal that wrangler.toml names may frame the game, and not the studio", async () => {
    const policyOf = async (...asked) => (await get(...asked)).headers["content-security-policy"];
    expect(await policyOf("/")).toMatch(/frame-ancestors https:\/\/portal\.example$/);
    expect(await policyOf("/studio", {}, local)).toContain("frame-ancestors 'none'");
  });
});

test.each([
  [["--host", "my phone"], {}, 2, "must be an IP address"],
  [[], { FRAME_ANCESTORS: "portal.example" }, 1, '"portal.example", which is not an origin'],
])("dev refuses %j with %j", async (args, env, status, cause) => {
  const refused = await spawnTidehost(["dev", "--port", "0", "--state", scratch(), ...args], { env });
  expect(refused).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(cause) });
});

import { once } from "node:events";
import { createServer } from "node:http";
import { join as joinPath } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createSession, importSession, join, ownerControls, quickJoin } from "../../src/client/index.ts";
import { INVITE_BASE_HEADER } from "../../src/protocol/headers.ts";
import { ownServer } from "../ops/support.ts";
import { describeInChromium, launchChromium } from "../support/browser.ts";
import { execute, scratch } from "../support/command.ts";
import { connect } from "../support/plain-client.ts";
import { certificate, startProxy } from "../support/proxy.ts";
import { apiAt, startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const prefix = "/.proxy/api";
/** A page on another origin, which frames the address in its query. */
const newPortal = () =>
  createServer(({ url }, answer) => {
    answer.setHeader("content-type", "text/html").end(`<iframe src="${url.slice(2)}"></iframe>`);
  }).listen(0, "127.0.0.1");
const originOf = (portal) => `http://127.0.0.1:${portal.address().port}`;

let server;
let portals;
beforeAll(async () => {
  portals = [newPortal(), newPortal()];
  await Promise.all(portals.map((portal) => once(portal, "listening")));
  server = await startServer({
    web: true,
    frameAncestors: [originOf(portals[0])],
    game: "examples/own-rules/game.ts",
  });
});
afterAll(async () => {
  for (const portal of portals) portal.close().closeAllConnections();
  await server.stop();
});

async function proxyTo({ port }, options) {
  const proxy = await startProxy(port, { prefix, ...options });
  onTestFinished(() => proxy.stop());
  return proxy;
}

const seatsOf = async (sessionId) => (await server.status(sessionId)).players;

test.each([
  ["sends no headers", {}],
  ["sends its headers", { tells: true }],
  ["hides the header that a host of 0.1.0 lacks", { hides: INVITE_BASE_HEADER }],
])("the SDK plays and invites through a proxy that %s", async (_name, options) => {
  const proxy = await proxyTo(server, options);
  const { url } = proxy;
  const created = await createSession(url);
  const owner = ownerControls(url, created);
  const imported = await importSession(url, await owner.exportWorld());
  for (const { sessionId, inviteUrl } of [created, imported])
    expect(inviteUrl).toBe(`${url}/?session=${sessionId}`);
  const { invite, inviteUrl } = await owner.access({ invite: true });
  expect(inviteUrl).toBe(`${created.inviteUrl}&invite=${invite}`);

  const games = [
    await join({ url, sessionId: created.sessionId, invite, name: "Ada" }),
    await quickJoin({ url, name: "Bo" }),
  ];
  // Only a socket that goes through the proxy notices this.
  proxy.takesSockets = false;
  proxy.dropSockets();
  await until(() => games.every(({ status }) => status === "reconnecting"));
  for (const game of games) {
    game.leave();
    await until(async () => (await seatsOf(game.sessionId)).length === 0, 10_000);
  }
});

test("a plain client is given the proxy's address, and the next caller is not", async () => {
  const proxy = await proxyTo(server, { tells: true });
  const api = apiAt(proxy.url);
  const { sessionId, inviteUrl } = await api.create();
  expect(inviteUrl).toBe(`${proxy.url}/?session=${sessionId}`);
  const { body, headers } = await api.approve(sessionId);
  expect(body.url).toContain(`${proxy.url.replace("http", "ws")}/v1/sessions/${sessionId}/socket?`);
  expect(headers.get("cache-control")).toBe("no-store");
  const client = await connect(body.url);
  await until(() => client.me());
  await client.leave();
  expect((await server.approve(sessionId)).body.url).toContain(`ws://127.0.0.1:${server.port}/v1/`);
});

test("a plain client's ticket gives its seat back, and nothing else does", async () => {
  const { sessionId } = await server.create({ maxPlayers: 1 });
  const ticket = new URL((await server.approve(sessionId)).body.url).searchParams.get("ticket");
  const leave = (ticket) => server.call("POST", `/v1/sessions/${sessionId}/leave`, { body: { ticket } });
  expect([(await leave(`${ticket}x`)).code, (await server.approve(sessionId)).code]).toEqual([
    "unauthorized",
    "sessionFull",
  ]);
  expect([(await leave(ticket)).status, (await server.approve(sessionId)).status]).toEqual([204, 200]);
});

test("the plain example plays through HTTPS", async () => {
  const proxy = await proxyTo(server, { https: true, tells: true });
  const env = { NODE_EXTRA_CA_CERTS: joinPath(scratch({ "ca.pem": certificate() }), "ca.pem") };
  const walked = await execute(process.execPath, ["examples/plain-client/walk.mjs", proxy.url], { env });
  expect(walked).toMatchObject({ status: 0, stdout: expect.stringMatching(/^p1 is at \d/) });
});

test("a gameUrl elsewhere is left alone", async () => {
  const worker = `import content from "tidehost:content";
    import { createHost } from "tidehost/worker";
    const host = createHost({ content, gameUrl: "http://localhost:5173/" });
    export const { Session, SessionIndex } = host;
    export default host.worker;`;
  const other = await ownServer({ worker: joinPath(scratch({ "worker.ts": worker }), "worker.ts") });
  const { sessionId, inviteUrl } = await createSession((await proxyTo(other, { tells: true })).url);
  expect(inviteUrl).toBe(`http://localhost:5173/?session=${sessionId}`);
});

test.each(["binary", "json"])(
  "mounted twice on real sockets, in %s, the second game hears the example's board",
  async (format) => {
    const { sessionId } = await server.create({ maxPlayers: 1 });
    const options = { url: server.url, sessionId, name: "Ada", format, playerKey: crypto.randomUUID() };
    for (let waitMs = 0; waitMs < 24; waitMs += 3) {
      const mount = new AbortController();
      const first = join({ ...options, signal: mount.signal }).catch(({ code }) =>
        expect(code).toBe("aborted"),
      );
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      mount.abort();
      const game = await join(options);
      await new Promise((resolve) => game.on("bounty.board", resolve));
      await Promise.all([first, until(() => game.rttMs > 0)]);
      expect(game.status).toBe("connected");
      game.leave();
    }
    await until(async () => (await seatsOf(sessionId)).length === 0, 10_000);
  },
);

describeInChromium("in a page", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function newPage() {
    const page = await browser.newPage({ ignoreHTTPSErrors: true, viewport: { width: 400, height: 300 } });
    onTestFinished(() => page.close());
    return page;
  }

  test("the web client loads under a prefix on HTTPS, where the SDK takes a path for its url", async () => {
    const proxy = await proxyTo(server, { https: true });
    const page = await newPage();
    await page.goto(`${proxy.url}/`);
    await page.getByRole("button", { name: "Start a game" }).waitFor({ state: "attached" });
    const options = { bundle: true, globalName: "sdk", external: ["ws"], write: false };
    const [sdk] = (await build({ ...options, entryPoints: ["src/client/index.ts"] })).outputFiles;
    // It runs under the page's own content security policy.
    const { sessionId, inviteUrl, status } = await page.evaluate(`(async () => {
      ${sdk.text}
      const created = await sdk.createSession("${prefix}");
      const game = await sdk.join({ url: "${prefix}", sessionId: created.sessionId, name: "Ada" });
      return { ...created, status: game.status };
    })()`);
    expect([status, inviteUrl]).toEqual(["connected", `${proxy.url}/?session=${sessionId}`]);
  });

  test("the named portal may frame the game, and no other", async () => {
    const page = await newPage();
    const titles = [];
    for (const portal of portals) {
      await page.goto(`${originOf(portal)}/?${server.url}/`);
      titles.push(await page.frames()[1].title());
    }
    expect(titles.map((title) => title === "Tidehost")).toEqual([true, false]);
  });
});

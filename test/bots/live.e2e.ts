// Pilots and the load tester, on workerd over real sockets. Nothing here asserts a speed.

import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { fly, PILOTS } from "../../src/bots/index.ts";
import { runLoad } from "../../src/cli/load/swarm.ts";
import { join } from "../../src/client/index.ts";
import { tidehost } from "../support/cli.ts";
import { isletContent } from "../support/islet.ts";
import { ADMIN_TOKEN, startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const server = await startServer({ content: isletContent({ guard: "rusher" }) });
afterAll(() => server.stop());

const sessionIds = async () =>
  (await server.call("GET", "/v1/sessions", { token: ADMIN_TOKEN })).body.sessions.map(
    (each) => each.sessionId,
  );

test("a flown pilot goes ashore, kills the guards and harvests, until it is told to stop", async () => {
  const { sessionId } = await server.create();
  const game = await join({ url: server.url, sessionId, name: "Bot" });
  onTestFinished(() => game.leave());
  let kills = 0;
  let asked = 0;
  game.on("swingLanded", ({ lethal }) => (kills += Number(lethal)));
  const stop = fly(game, (senses) => ++asked && PILOTS.skilled(senses));
  await until(() => game.bag.slots.some(Boolean));
  expect(kills).toBeGreaterThan(0);

  stop();
  const before = { asked, tick: game.view.tick };
  await until(() => game.view.tick > before.tick + 5);
  expect(asked).toBe(before.asked);
});

test("a load measures every player, can be ended early, and deletes its sessions", async () => {
  const before = await sessionIds();
  const stopping = new AbortController();
  const result = await runLoad({
    ...{ url: server.url, sessions: 2, players: 2, secs: 100, pilot: PILOTS.basic, signal: stopping.signal },
    onProgress: ({ inputToFrameMs, tickHz }) =>
      inputToFrameMs.samples >= 20 && tickHz.min > 0 && stopping.abort(),
  });
  expect(result.joined).toBe(4);
  expect(result.secs).toBeLessThan(100);
  expect(result.frameGapMs.samples).toBeGreaterThan(0);
  expect(Math.min(result.bytes.sent, result.bytes.received)).toBeGreaterThan(0);
  expect(await sessionIds()).toEqual(before);
});

test("the command prints one JSON object", async () => {
  const { stdout } = await tidehost([
    "load",
    server.url,
    "--players",
    "1",
    "--secs",
    "1",
    "--format",
    "json",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ sessions: 1, players: 1, joined: 1, errors: 0 });
});

/** A server on loopback that answers with what `answer` gives for each request's method and path. */
async function mock(answer) {
  const mocked = createServer((request, response) => {
    const [status, body] = answer(`${request.method} ${request.url}`);
    response.writeHead(status, { connection: "close" }).end(JSON.stringify(body));
  });
  await once(mocked.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => mocked.close());
  return `http://127.0.0.1:${mocked.address().port}`;
}

test("joins that are refused are counted by their code, and exit 1", async () => {
  const url = await mock((asked) => {
    if (asked === "POST /v1/sessions") return [201, { sessionId: "s", ownerToken: "t" }];
    if (asked.startsWith("DELETE")) return [204];
    return [503, { error: { code: "unavailable", message: "Not now.\u001b[2J" } }];
  });
  const { status, stdout } = await tidehost(["load", url, "--sessions", "2", "--players", "3"]);
  expect(status).toBe(1);
  expect(stdout).toContain("0 of 6 players joined");
  expect(stdout).toContain("6 × unavailable: Not now.\ufffd[2J");
});

test("a load waits out a rate limit, and counts a session that it cannot delete", async () => {
  let creates = 0;
  const url = await mock((asked) => {
    if (asked !== "POST /v1/sessions") return [503, { error: { code: "unavailable", message: "Not now." } }];
    return ++creates === 1 ? [429, { error: { code: "rateLimited" } }] : [201, { sessionId: "s" }];
  });
  const { errorsByCode } = await runLoad({ url, sessions: 1, players: 1, secs: 1, pilot: PILOTS.basic });
  expect(creates).toBe(2);
  expect(Object.keys(errorsByCode)).toEqual(["unavailable", "notDeleted"]);
});

test("a server that is not a Tidehost exits 1, and a URL that is none exits 2", async () => {
  const url = await mock(() => [404]);
  expect(await tidehost(["load", url])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("answered 404"),
  });
  expect((await tidehost(["load", url.replace("http://", "")])).status).toBe(2);
});

import { resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { join, ownerControls } from "../../src/client/index.ts";
import { checkReplay, openReplay } from "../../src/scenario/replay.ts";
import { content } from "../support/content.ts";
import { enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const { moveSpeed } = content.movement;
let server;
let handedOut;
beforeAll(async () => {
  server = await startServer({ worker: resolve("test/ops/skewed-worker.ts") });
  handedOut = (await server.call("GET", "/v1/content")).body;
  expect(handedOut.movement.moveSpeed).toBe(moveSpeed * 1.2);
});
afterAll(() => server.stop());

test.concurrent.each(["binary", "json"])(
  "a %s client plays by its session's content, is never snapped back, and its replay verifies",
  async (format) => {
    const session = await server.create();
    const game = await join({ url: server.url, sessionId: session.sessionId, name: "Ada", format });
    expect(game.content.movement.moveSpeed).toBe(moveSpeed);
    const { epoch } = game.me;
    for (const x of [-1, 1, -1, 1]) {
      const { tick } = game.view;
      game.walk({ x, y: 0 });
      await until(() => game.view.tick > tick + 40);
    }
    expect(game.me.epoch).toBe(epoch);
    game.leave();

    const replay = await ownerControls(server.url, session).replay();
    expect(replay.content.movement.moveSpeed).toBe(moveSpeed);
    expect(checkReplay(openReplay(replay))).toMatchObject({ ok: true, findings: [] });
  },
);

test("the welcome carries the content only to a client that said it has another", async () => {
  const { sessionId } = await server.create();
  const stale = (await enter(server, sessionId, { dataHash: handedOut.dataHash })).last("welcome");
  expect(stale.content).toMatchObject({ dataHash: stale.dataHash, movement: { moveSpeed } });
  expect(Object.keys(stale.content)).toEqual(Object.keys(handedOut));
  expect((await enter(server, sessionId)).last("welcome")).not.toHaveProperty("content");
});

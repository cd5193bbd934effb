// The SDK against workerd, through a 140 ms round trip with jitter. What depends on the timing of a press is
// tested on a fake clock, in test/client/latency.test.ts.

import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startSlowProxy } from "../../src/cli/host/slow-proxy.ts";
import { join } from "../../src/client/index.ts";
import { goAshore, isletContent, walkTo } from "../support/islet.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const content = isletContent({
  guard: "bulwark",
  change: ({ enemies }) => Object.assign(enemies.bulwark.attacks[0], { radius: 6, range: 5, damage: 100 }),
});

let server;
let proxy;
beforeAll(async () => {
  server = await startServer({ content });
  proxy = await startSlowProxy(0, server.port, { roundTripMs: 140, jitterMs: 30 });
});
afterAll(async () => {
  proxy.stop();
  await server.stop();
});

const enter = (sessionId, playerKey) =>
  join({ url: `http://127.0.0.1:${proxy.port}`, sessionId, name: "Far", playerKey });

test("a player who disconnects while downed returns to the same clock", async () => {
  const { sessionId } = await server.create();
  const playerKey = randomUUID();
  const [ally, game] = await Promise.all([enter(sessionId), enter(sessionId, playerKey)]);
  await Promise.all([goAshore(ally), goAshore(game)]);
  await walkTo(game, () => game.view.enemies[0], 4.5);
  expect(game.rttMs).toBeGreaterThan(110);
  const { bleedOutEndsTick } = await until(() => game.me.state === "downed" && game.me);
  expect(bleedOutEndsTick).toBeGreaterThan(game.view.tick);
  game.leave();
  await until(() => ally.view.players.length === 1);

  const back = await enter(sessionId, playerKey);
  expect(back.me).toMatchObject({ id: game.playerId, state: "downed", bleedOutEndsTick });
  back.leave();
  ally.leave();
});

// A door shuts as players run through it, on workerd through a 140 ms round trip with jitter. A busy machine moves
// these timings, so test/client/closing-door.test.ts goes through many more on a fake clock.

import { expect, onTestFinished, test } from "vitest";
import { startSlowProxy } from "../../src/cli/host/slow-proxy.ts";
import { join } from "../../src/client/index.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { DOOR_X, HALL_GAME, hallContent, hasHeard, hostRowOf, isWalledIn } from "../client/closing-door.ts";
import { gameFile } from "../package/bell.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const THICKNESS = 3;

test("players who run through a closing door are never left in a wall, nor overruled", async () => {
  const server = await startServer({ content: hallContent(THICKNESS), game: gameFile(HALL_GAME) });
  const proxy = await startSlowProxy(0, server.port, { roundTripMs: 140, jitterMs: 30 });
  onTestFinished(async () => {
    proxy.stop();
    await server.stop();
  });
  const { sessionId } = await server.create();
  // The first stands in the doorway, so that one is caught whatever the timing. The rest run at it.
  const starts = [1.2, 0.5, -0.5, -1.5, -2.5].map((offset) => DOOR_X + offset);
  const games = await Promise.all(
    starts.map((_, n) => join({ url: `http://127.0.0.1:${proxy.port}`, sessionId, name: `Far ${n}` })),
  );
  onTestFinished(() => {
    for (const game of games) game.leave();
  });
  for (const [n, game] of games.entries()) game.send("hall.place", { x: starts[n], y: 3.5 });
  await until(() => games.every(({ me, rttMs }, n) => Math.abs(me.x - starts[n]) < 0.02 && rttMs > 110));
  const epochs = games.map(({ me }) => me.epoch);
  const walledIn = [];
  for (const game of games)
    game.on("view", ({ players }) =>
      walledIn.push(...[game.me, ...players].filter((body) => isWalledIn(game, body))),
    );

  const [first, ...runners] = games;
  first.send("hall.shut", { ms: 300 });
  for (const game of runners) game.walk({ x: 1, y: 0 });
  runners.at(-1).dash();
  await until(() => games.every(hasHeard));
  const heardTick = first.actTick;
  for (const game of runners) game.walk({ x: 0, y: 0 });
  // The host waits 1 s for a client to leave a door, and then overrules it.
  await until(() => first.actTick > heardTick + 70);
  await until(() => games.every((game) => distance(game.me, hostRowOf(game)) < 1 / 32));

  expect(walledIn).toEqual([]);
  expect(games.map(({ me }) => me.epoch)).toEqual(epochs);
  expect(first.me.x).toBeCloseTo(DOOR_X - 0.35, 1);
});

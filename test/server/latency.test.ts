// The SDK against workerd, through a 140 ms round trip with jitter.

import { randomUUID } from "node:crypto";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as pause } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startSlowProxy } from "../../src/cli/host/slow-proxy.ts";
import { join } from "../../src/client/index.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { goAshore, isletContent, toward, walkTo } from "../support/islet.ts";
import { startServer, until } from "../support/server.ts";

const guarded = (damage) =>
  isletContent({
    guard: "bulwark",
    // Too wide to dash out of, so only the timing can save a player.
    change: ({ enemies }) => Object.assign(enemies.bulwark.attacks[0], { radius: 6, range: 5, damage }),
  });

let server;
let proxy;
beforeAll(async () => {
  server = await startServer({ content: guarded(4) });
  proxy = await startSlowProxy(0, server.port, { roundTripMs: 140, jitterMs: 30 });
});
afterAll(async () => {
  proxy.stop();
  await server.stop();
});

const enter = (sessionId, playerKey) =>
  join({ url: `http://127.0.0.1:${proxy.port}`, sessionId, name: "Far", playerKey });

async function approachGuard(game) {
  await goAshore(game);
  await walkTo(game, () => game.view.enemies[0], 4.5);
}

test("a dash pressed 100 ms before the drawn telegraph fills avoids the slam, and no dash does not", async () => {
  const { sessionId } = await server.create();
  const game = await enter(sessionId);
  await approachGuard(game);
  expect(game.rttMs).toBeGreaterThan(110);
  const blows = [];
  game.on("damageAbsorbed", ({ tick }) => blows.push(tick));
  const nextSlam = (after) =>
    until(() => game.dangers().find(({ firesTick, fill }) => firesTick > after && fill < 0.7));

  const lateTicks = async () => (await server.status(sessionId)).counters.lateTicks;
  const stalls = monitorEventLoopDelay();
  stalls.enable();

  let slam = { firesTick: 0 };
  for (let dodged = 0; dodged < 3; ) {
    const lateBefore = await lateTicks();
    slam = await nextSlam(slam.firesTick);
    stalls.reset();
    // The telegraph lasts 900 ms.
    await until(() => (1 - (game.dangers()[0]?.fill ?? 1)) * 900 <= 105);
    game.dash(toward(game.me, game.view.enemies[0]));
    await until(() => game.view.tick > slam.firesTick + 10);
    // The post has several guards, and a slam that was nearly due when this round began has landed too.
    const hits = blows.filter((tick) => tick === slam.firesTick);
    // A busy machine adds lag of its own, and such a slam shows nothing either way.
    if (hits.length > 0 && (stalls.max > 35e6 || (await lateTicks()) > lateBefore)) continue;
    expect(hits).toEqual([]);
    dodged++;
  }
  stalls.disable();
  slam = await nextSlam(slam.firesTick);
  await until(() => game.view.tick >= slam.firesTick);
  expect(blows).toContain(slam.firesTick);
  game.leave();
});

test("a player who disconnects while downed returns to the same clock", async () => {
  await server.restart(guarded(100));
  const { sessionId } = await server.create();
  const playerKey = randomUUID();
  const ally = await enter(sessionId);
  await goAshore(ally);
  const game = await enter(sessionId, playerKey);
  await approachGuard(game);
  const { bleedOutEndsTick } = await until(() => game.me.state === "downed" && game.me);
  expect(bleedOutEndsTick).toBeGreaterThan(game.view.tick);
  game.leave();
  await until(() => ally.view.players.length === 1);

  const back = await enter(sessionId, playerKey);
  expect(back.me).toMatchObject({ id: game.playerId, state: "downed", bleedOutEndsTick });
  back.leave();
  ally.leave();
});

test("an honest client that runs, dashes and strikes is never snapped back, and loses no strike", async () => {
  const game = await enter((await server.create()).sessionId);
  const { epoch } = game.me;
  let landed = 0;
  game.on("playerState", ({ state }) => (landed += state === "active" ? 1 : 0));

  let swings = 0;
  for (let leg = 0; leg < 10; leg++) {
    // Round the west of home, along its trees, rocks and shore.
    const angle = Math.PI * (0.6 + 0.83 * leg);
    game.walk({ x: Math.cos(angle) - 0.3, y: Math.sin(angle) });
    await until(() => game.me.state === "idle" && game.dashReadyInMs === 0);
    game.dash();
    await until(() => game.dashReadyInMs > 0);
    for (let i = 0; i < 2; i++, swings++) {
      await until(() => {
        game.strike({ x: 1, y: 0 });
        return game.me.state === "windup";
      });
      await until(() => game.me.state === "recovery" || game.me.state === "idle");
    }
  }
  game.walk({ x: 0, y: 0 });
  await pause(600);
  await until(() => distance(game.me, game.view.players[0]) < 0.02);
  expect({ epoch: game.me.epoch, landed }).toEqual({ epoch, landed: swings });
  game.leave();
});

test("one's own body answers at once, and another's is drawn in even steps", async () => {
  const { sessionId } = await server.create();
  const [walker, watcher] = [await enter(sessionId), await enter(sessionId)];
  const start = walker.me.x;
  walker.walk({ x: -1, y: 0 });
  await until(() => walker.me.x < start);
  expect(walker.view.players[0].x).toBe(start);

  const drawn = new Set();
  const reported = new Set();
  await until(() => {
    drawn.add(watcher.scene().players[0].x);
    reported.add(watcher.view.players[0].x);
    return watcher.view.players[0].x < start - 8;
  });
  expect(drawn.size).toBeGreaterThan(2 * reported.size);
  walker.leave();
  watcher.leave();
});

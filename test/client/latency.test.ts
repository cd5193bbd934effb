// The SDK through a 140 ms round trip with jitter. The clock is fake, so every attempt counts.

import { expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { isletContent, toward } from "../support/islet.ts";
import { onFakeClock } from "./support.ts";

const TELEGRAPH_MS = 900;
const SEEDS = ["one", "two", "three"];

const rules = compileRules(
  isletContent({
    guard: "bulwark",
    change: (content) => {
      content["enemy-ai"].guardDensityByBand = { shore: [1, 1], mid: [1, 1], deep: [1, 1] };
      // Too wide to dash out of, so only the timing can save a player.
      Object.assign(content.enemies.bulwark.attacks[0], { radius: 9, range: 5, damage: 4 });
    },
  }),
);

const farAway = (seed) => onFakeClock({ seed, rules, network: { roundTripMs: 140, jitterMs: 30 } });

async function approachGuard(stage, game) {
  game.walk({ x: 1, y: 0 });
  await stage.until(() => game.me.dock === 0);
  await stage.until(() => {
    game.walk(toward(game.me, game.view.enemies[0]));
    return distance(game.me, game.view.enemies[0]) <= 4.5;
  });
  game.walk({ x: 0, y: 0 });
}

test.each(SEEDS)(
  "a dash pressed 100 ms before the drawn telegraph fills avoids the slam, and a late one or none does not: %s",
  async (seed) => {
    const stage = farAway(seed);
    const game = await stage.join("Far");
    await approachGuard(stage, game);
    expect(game.rttMs).toBeGreaterThan(110);
    const hits = [];
    game.on("damageAbsorbed", ({ tick }) => hits.push(tick));

    /** Dashes so long before the next telegraph fills, if at all. */
    async function isHit(earlyMs) {
      const { firesTick } = await stage.until(() => game.dangers().find(({ fill }) => fill < 0.7));
      if (earlyMs !== undefined) {
        await stage.until(() => (1 - game.dangers()[0].fill) * TELEGRAPH_MS <= Math.max(0, earlyMs));
        await stage.pass(-earlyMs);
        game.dash(toward(game.me, game.view.enemies[0]));
      }
      await stage.until(() => game.view.tick >= firesTick);
      return hits.includes(firesTick);
    }

    for (let dodge = 0; dodge < 5; dodge++) expect(await isHit(100)).toBe(false);
    expect([await isHit(-100), await isHit(undefined)]).toEqual([true, true]);
  },
);

test.each(SEEDS)(
  "an honest client that runs, dashes and strikes is never snapped back, and loses no strike: %s",
  async (seed) => {
    const stage = farAway(seed);
    const game = await stage.join("Far");
    const { epoch } = game.me;
    let landed = 0;
    game.on("playerState", ({ state }) => (landed += state === "active" ? 1 : 0));

    let swings = 0;
    for (let leg = 0; leg < 10; leg++) {
      // Round the west of home, along its trees, rocks and shore.
      const angle = Math.PI * (0.6 + 0.83 * leg);
      game.walk({ x: Math.cos(angle) - 0.3, y: Math.sin(angle) });
      await stage.until(() => game.me.state === "idle" && game.dashReadyInMs === 0);
      game.dash();
      await stage.until(() => game.dashReadyInMs > 0);
      for (let i = 0; i < 2; i++, swings++) {
        await stage.until(() => {
          game.strike({ x: 1, y: 0 });
          return game.me.state === "windup";
        });
        await stage.until(() => game.me.state === "recovery" || game.me.state === "idle");
      }
    }
    game.walk({ x: 0, y: 0 });
    await stage.pass(600);
    expect(distance(game.me, game.view.players[0])).toBeLessThan(0.02);
    expect({ epoch: game.me.epoch, landed }).toEqual({ epoch, landed: swings });
  },
);

test("one's own body answers within a tick, and another's is drawn in even steps", async () => {
  const stage = farAway("steps");
  const [walker, watcher] = [await stage.join("Walker"), await stage.join("Watcher")];
  const start = walker.me.x;
  walker.walk({ x: -1, y: 0 });
  await stage.pass(21);
  expect(walker.me.x).toBeLessThan(start);
  expect(walker.view.players[0].x).toBe(start);

  const drawn = new Set();
  const reported = new Set();
  while (watcher.view.players[0].x >= start - 8) {
    drawn.add(watcher.scene().players[0].x);
    reported.add(watcher.view.players[0].x);
    await stage.pass(10);
  }
  expect(drawn.size).toBeGreaterThan(2 * reported.size);
});

// KILLS=20 kills more often, and MINUTES=10 fills the journal by playing for that long.

import { createWriteStream, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { tidehost } from "../../support/cli.ts";
import { scratch } from "../../support/command.ts";
import { field } from "../../support/scenario.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { brawler, endlessContent } from "./brawl.ts";
import { newestWorkerd, nextOutage } from "./outage.ts";

const KILLS = Number(process.env.KILLS ?? 1);
const MINUTES = Number(process.env.MINUTES ?? 0);
const GUARDS = 1500;
const RPC_BYTES = 32 * 1024 * 1024;

const content = endlessContent((arena) => {
  arena["enemy-ai"].guardDensityByBand.deep = [5, 5];
  Object.assign(arena.lands.islet, {
    rows: field(200, 200),
    bands: { midFrom: 4, deepFrom: 20 },
    spawnPoints: { deep: GUARDS / 5 },
  });
});

test(
  "with 1,500 guards, a kill loses a second and a half at most, and a replay too long for an RPC verifies",
  async () => {
    const server = await startServer({ content, worker: resolve("test/faults/workerd/horde-worker.ts") });
    const { sessionId, ownerToken } = await server.create({
      seed: "horde",
      pace: { windowSecs: 3600, absentSecs: 60, graceSecs: 10, preloadSecs: 10 },
    });
    const player = await brawler(server, sessionId, "fighter");
    const { game } = player;
    onTestFinished(async () => {
      game.leave();
      await server.stop();
    });
    await until(() => game.view.enemies.length === GUARDS);

    const lost = [];
    for (let kill = 1; kill <= KILLS; kill++) {
      const { tick } = game.view;
      // Kills fall all over the journal's second.
      await until(() => game.view.tick > tick + 100 + ((kill * 37) % 50));
      const outage = nextOutage(player);
      newestWorkerd().kill("SIGKILL");
      await until(() => game.status === "reconnecting");
      await server.restart();
      const resume = await until(() => server.logs.filter((line) => line.includes('"runResumed"'))[kill - 1]);
      lost.push((await outage).tick - JSON.parse(resume).tick);
      expect(game.view.enemies).toHaveLength(GUARDS);
    }
    expect(Math.max(...lost)).toBeLessThanOrEqual(75);

    await server.call("GET", `/segments?of=${sessionId}&count=24`);
    for (const { tick } = game.view; game.view.tick < tick + MINUTES * 3000; ) await sleep(1000);
    const file = join(scratch(), "horde.json");
    const headers = { authorization: `Bearer ${ownerToken}`, "accept-encoding": "identity" };
    const { body } = await fetch(`${server.url}/v1/sessions/${sessionId}/replay`, { headers });
    await pipeline(body, createWriteStream(file));
    expect(game.status).toBe("connected");
    game.leave();
    expect(server.logs.filter((line) => /"level":"(warn|error)"/.test(line))).toEqual([]);
    expect(statSync(file).size).toBeGreaterThan(RPC_BYTES);

    const verdict = JSON.parse((await tidehost(["replay", file, "--json"])).stdout);
    console.log(`Ticks lost: ${lost}. The replay: ${statSync(file).size} bytes, ${verdict.ticks} ticks.`);
    expect(verdict).toMatchObject({ ok: true, findings: [] });
    expect(verdict.ticks).toBeGreaterThan(Math.max(100, MINUTES * 3000 - 500));
  },
  (2 + KILLS + 3 * MINUTES) * 60_000,
);

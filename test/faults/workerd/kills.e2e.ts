// KILLS=20 runs the long trial, and holds each resume to 2 s.

import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { ownerControls } from "../../../src/client/index.ts";
import { checkReplay, openReplay } from "../../../src/scenario/replay.ts";
import { entityName } from "../../../src/sim/core/ids.ts";
import { dockOf } from "../../../src/sim/modules/tide/lands.ts";
import { countIn } from "../../support/islet.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { brawler, endlessContent, GUARD_HP, resumedState } from "./brawl.ts";
import { newestWorkerd, nextOutage } from "./outage.ts";

const KILLS = Number(process.env.KILLS ?? 3);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const woodIn = (kit) => countIn(kit, "driftwood");

async function startBrawl(cast) {
  const server = await startServer({ content: endlessContent() });
  const session = await server.create({ seed: "brawl" });
  const players = await Promise.all(cast.map((part) => brawler(server, session.sessionId, ...part)));
  onTestFinished(async () => {
    for (const { game } of players) game.leave();
    await server.stop();
  });
  return { server, session, players, owner: ownerControls(server.url, session) };
}

/** When the server first answers again, which is before its launcher says that it is ready. */
async function returnOf(server) {
  await until(() => server.call("GET", "/v1/info").catch(() => undefined));
  return performance.now();
}

test(
  `killed ${KILLS} times in mid-fight, everyone resumes, wounds stay, and no item is lost or doubled`,
  async () => {
    const { server, session, players, owner } = await startBrawl([
      ["fighter"],
      ["fighter", "json"],
      ["gatherer"],
      ["gatherer", "json"],
    ]);
    const [witness] = players;
    const trial = { resumeMs: [], ticksLost: [] };
    const wounds = new Map();
    let wood = 0;

    for (let kill = 1; kill <= KILLS; kill++) {
      const woodNow = () => sum(players.map(({ game }) => woodIn(game.bag)));
      await until(() => witness.hits[0]?.tick < witness.game.view.tick - 50 && woodNow() > wood);
      // Kills fall all over the journal's second.
      await sleep((kill * 370) % 1000);
      const coming = Promise.all(players.map(nextOutage));
      newestWorkerd().kill("SIGKILL");
      await until(() => players.every(({ game }) => game.status === "reconnecting"));
      const [outages, returnedAtMs] = await Promise.all([coming, returnOf(server), server.restart()]);
      const state = await resumedState(server, session, kill);
      trial.resumeMs.push(...outages.map(({ backAtMs }) => Math.max(0, Math.round(backAtMs - returnedAtMs))));
      trial.ticksLost.push(Math.max(...outages.map(({ tick }) => tick)) - state.tick);

      for (const { victim, damage, tick } of outages[0].hits) {
        if (tick <= state.tick) wounds.set(victim, (wounds.get(victim) ?? 0) + damage);
      }
      expect(wounds.size).toBeGreaterThan(0);
      for (const { id, hp } of state.enemies) {
        expect(GUARD_HP - hp).toBeGreaterThanOrEqual(wounds.get(entityName(id)) ?? 0);
      }
      for (const { wood, woodAfter } of outages) expect(woodAfter).toBeGreaterThanOrEqual(wood);
      const world = await owner.exportWorld();
      wood = sum(world.players.map(({ kit }) => woodIn(kit)));
      expect(wood).toBe(sum(world.dockings[0].harvested));
    }

    const spread = (all) =>
      `median ${all.toSorted((a, b) => a - b)[all.length >> 1]}, most ${Math.max(...all)}`;
    console.log(
      `Back after the server, ms: ${spread(trial.resumeMs)}. Ticks lost: ${spread(trial.ticksLost)}. ${wood} items.`,
    );
    // The kill can take the journal's newest write with it.
    expect(Math.max(...trial.ticksLost)).toBeLessThanOrEqual(2 * 50);
    expect(checkReplay(openReplay(await owner.replay()))).toMatchObject({ ok: true, findings: [] });
    if (process.env.KILLS) expect(Math.max(...trial.resumeMs)).toBeLessThan(2000);
  },
  KILLS * 60_000,
);

test("a deploy that changes a value and adds content leaves the fight going, by the new values", async () => {
  const { server, session, players } = await startBrawl([["fighter"]]);
  const [{ game, hits }] = players;
  await until(() => hits[0]?.tick < game.view.tick - 100);
  const patch = endlessContent(({ combat, enemies, items }) => {
    combat.unarmedDamage = 21;
    enemies.crab = { ...enemies.rusher, name: "Crab" };
    items.oar = { ...items.club, name: "Oar" };
  });
  const [before] = await Promise.all([nextOutage(players[0]), server.restart(patch)]);

  await until(() => hits.length > 0);
  expect([before.hits[0].damage, hits[0].damage]).toEqual([14, 21]);
  expect([game.content.enemies.crab.name, game.content.items.oar.name]).toEqual(["Crab", "Oar"]);
  expect(game.view.enemies.map(({ type }) => type)).toEqual(["rusher", "rusher"]);
  const { enemies, players: bodies } = await resumedState(server, session, 1);
  expect(enemies.find(({ id }) => entityName(id) === before.hits[0].victim).hp).toBeLessThan(GUARD_HP);
  expect(bodies.map(dockOf)).toEqual([0]);
});

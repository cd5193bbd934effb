// The benchmarks' horde on workerd, with eight real clients. QUIET_MACHINE=1 also holds it to 50 Hz.

import { writeFileSync } from "node:fs";
import { join as joinPath, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { HUNTERS, hordeContent, STATIONS } from "../../../bench/work/horde.ts";
import { strideRound } from "../../../bench/work/walker.ts";
import { join, ownerControls } from "../../../src/client/index.ts";
import { tidehost } from "../../support/cli.ts";
import { scratch } from "../../support/command.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { newestWorkerd } from "./outage.ts";

const GAME = resolve("test/faults/workerd/hunters-game.ts");
const SECS = Number(process.env.SECS ?? 10);

test("2,000 hunters fight eight clients through a SIGKILL, and replay to the same hashes", async () => {
  const server = await startServer({ content: hordeContent(), game: GAME });
  const { sessionId, ownerToken } = await server.create({ seed: "hunters", maxPlayers: STATIONS.length });
  const games = [];
  onTestFinished(async () => {
    for (const game of games) game.leave();
    await server.stop();
  });
  for (const station of STATIONS) {
    const game = await join({ url: server.url, sessionId, name: `Player ${games.length}` });
    game.on("view", () => game.walk(towards(strideRound(game.me, station))));
    games.push(game);
  }
  const [first] = games;
  const { runId } = first;
  const play = (ticks, from = first.view.tick) => until(() => first.view.tick >= from + ticks, 600_000);
  await play(500);

  const before = { ...(await server.status(sessionId)), atMs: performance.now() };
  await play(SECS * 50);
  const after = await server.status(sessionId);
  const hz = ((after.tick - before.tick) * 1000) / (performance.now() - before.atMs);
  const dropped = after.counters.droppedTicks - before.counters.droppedTicks;
  const seen = new Set(games.flatMap(({ view }) => view.enemies.map(({ id }) => id)));
  console.log(`${hz.toFixed(2)} Hz, ${dropped} ticks dropped, ${seen.size} hunters in view.`);
  expect(seen.size).toBeGreaterThan(0.75 * HUNTERS);
  for (const { view, me } of games) {
    expect(view.enemies.length).toBeLessThan(HUNTERS / 2);
    expect(me.hp).toBeLessThan(me.maxHp);
  }
  if (process.env.QUIET_MACHINE) expect([hz > 49.5, dropped]).toEqual([true, 0]);

  newestWorkerd().kill("SIGKILL");
  await until(() => games.every(({ status }) => status === "reconnecting"));
  const lastTick = first.view.tick;
  await server.restart();
  await until(() => games.every(({ status }) => status === "connected"));
  const resumed = JSON.parse(server.logs.find((line) => line.includes('"runResumed"')));
  expect(lastTick - resumed.tick).toBeLessThanOrEqual(75);
  expect(first.runId).toBe(runId);
  await play(150);

  const file = joinPath(scratch(), "hunters.json");
  writeFileSync(file, JSON.stringify(await ownerControls(server.url, { sessionId, ownerToken }).replay()));
  for (const game of games) game.leave();
  const verdict = JSON.parse((await tidehost(["replay", file, "--game", GAME, "--json"])).stdout);
  expect(verdict).toMatchObject({ ok: true, findings: [] });
  expect(verdict.ticks).toBeGreaterThan(500 + SECS * 50);
  expect(server.logs.filter((line) => /"level":"(warn|error)"/.test(line))).toEqual([]);
}, 900_000);

/** At full speed. */
const towards = ({ x, y }) => ({ x: x * 100, y: y * 100 });

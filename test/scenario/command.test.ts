import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { tidehost } from "../support/cli.ts";
import { BIN } from "../support/command.ts";
import { DUEL, written } from "./files.ts";

test("--json prints one event a line, under the scenario's ids, and the end last", async () => {
  const { status, stdout, stderr } = await tidehost(["run", written({ "duel.json": DUEL }), "--json"]);
  const events = stdout.trimEnd().split("\n").map(JSON.parse);
  expect([status, stderr]).toEqual([0, ""]);
  expect(events).toContainEqual({
    tick: 20,
    event: "swingLanded",
    attacker: "a",
    victim: "r",
    damage: 14,
    staggerFired: false,
    lethal: false,
  });
  expect(events.at(-1)).toMatchObject({
    tick: 200,
    event: "end",
    players: [{ id: "a", x: 1.5, y: 1.5, dock: 0, hp: 100, state: "idle" }],
    enemies: [{ id: "r", x: 2.65, y: 1.5, hp: 28, phase: "idle", mode: "dormant", target: null }],
  });
});

test("a bad scenario gets its file, line, column and cause, and exit status 1", async () => {
  const file = written({ "duel.json": DUEL.replace('"rusher"', '"rushr"') });
  const { status, stdout, stderr } = await tidehost(["run", file, "--json"]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain(`${file}:7:36  enemies[0].type is "rushr"`);
});

test("it prints a timeline, and stops quietly when its reader goes", async () => {
  const pace = { windowSecs: 1, absentSecs: 1, graceSecs: 0, preloadSecs: 0 };
  const child = spawn(process.execPath, [BIN, "run", written({ "long.json": { ticks: 100_000_000, pace } })]);
  let timeline = "";
  for await (const chunk of child.stdout) {
    timeline += chunk;
    if (timeline.includes("closes")) break;
  }
  const [[status], stderr] = await Promise.all([once(child, "exit"), text(child.stderr)]);
  expect(timeline).toMatch(/^ +50 +1\.00 {2}driftwood-cove closes$/m);
  expect([status, stderr]).toEqual([0, ""]);
});

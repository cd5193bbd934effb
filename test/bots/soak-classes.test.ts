import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadScenario } from "../../src/scenario/load.ts";
import { scenarioFor } from "../../src/scenario/soak/arm.ts";
import { playRun } from "../../src/scenario/soak/run.ts";
import { tidehost } from "../support/cli.ts";
import { scratch } from "../support/command.ts";
import { field } from "../support/scenario.ts";
import { arenaContent, foe } from "./arena.ts";
import { TIDE_WORDS } from "./dungeon.ts";

const GAME = ["--data", "examples/classes/data", "--game", "examples/classes/game.ts"];
const soak = (...args) => tidehost(["soak", ...GAME, "--runs", "1", "--threads", "1", ...args]);
const armOf = (abilities, file) => ({
  label: "",
  bot: "skilled",
  scenario: loadScenario({ ticks: 1500, players: [{ id: "a" }], ...file }, arenaContent(abilities)),
});

/** One brawler in a field, which any class beats in seconds. */
function duel() {
  const players = [{ id: "a", at: [4.5, 8.5] }];
  const dir = scratch({
    "duel.json": { ticks: 1000, map: field(20), players, enemies: [foe("brawler", [10.5, 8.5])] },
  });
  return { dir, args: ["--scenario", join(dir, "duel.json")] };
}

test("--classes plays the whole game as each class, although its bots try the props that change a class", async () => {
  const { arms, differences } = JSON.parse((await soak("--classes", "archer,fighter", "--json")).stdout);
  const classes = JSON.parse(readFileSync("examples/classes/data/classes.json", "utf8"));
  expect(arms.map((arm) => [arm.label, arm.class, arm.bot])).toEqual([
    ["archer", "archer", "skilled"],
    ["fighter", "fighter", "skilled"],
  ]);
  for (const arm of arms) {
    expect(arm).toMatchObject({ cleared: 1, failures: [], anomalies: [] });
    expect(Object.keys(arm.casts).sort()).toEqual(classes[arm.class].abilities.sort());
    expect(arm.meanClearSecs).toBeLessThan(90);
  }
  const gap = arms[0].meanClearSecs - arms[1].meanClearSecs;
  expect(differences).toMatchObject([{ arm: "archer", against: "fighter", clearSecs: { mean: gap } }]);
});

test("--classes alone takes every class, and the tables and the report show what each cast", async () => {
  const { dir, args } = duel();
  const { status, stdout } = await soak(...args, "--report", join(dir, "soak.html"), "--classes");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^ +archer +fighter +healer$/m);
  expect(stdout).toMatch(/^Runs cleared +1 +1 +1$/m);
  expect(stdout).toMatch(/^ {2}of arrow +[1-9][\d.]* +0\.0 +0\.0$/m);
  // Nobody is there to be raised.
  expect(stdout).toMatch(/^ {2}of raise +0\.0 +0\.0 +0\.0$/m);
  expect(stdout).not.toMatch(TIDE_WORDS);
  expect(readFileSync(join(dir, "soak.html"), "utf8")).toContain("Soak: archer, fighter against healer");
});

test("with --against-set, each class is compared with itself", async () => {
  const change = ["--against-set", "enemies.brawler.hp=120"];
  const { differences } = JSON.parse(
    (await soak(...duel().args, ...change, "--class", "archer,fighter", "--json")).stdout,
  );
  expect(differences.map(({ arm, against }) => [arm, against])).toEqual([
    ["archer", "archer with enemies.brawler.hp=120"],
    ["fighter", "fighter with enemies.brawler.hp=120"],
  ]);
  for (const { damageDealt } of differences) expect(damageDealt.mean).toBeLessThan(0);
});

test.each([
  [[...GAME, "--classes", "fighter,archr"], 1, 'There is no class "archr". Did you mean "archer"?'],
  [[...GAME, "--classes", "fighter,"], 2, "Write it as a list of ids"],
  [["--classes"], 1, "There are no classes to compare."],
])("%j exits %i, and says why", async (args, status, message) => {
  expect(await tidehost(["soak", ...args])).toEqual({
    status,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("an arm's class goes to the bots that name none, or to all if all do", () => {
  const classesOf = (players) =>
    scenarioFor({ ...armOf([], { players }), class: "plain" }, 1).players.map((player) => player.class);
  expect(classesOf([{ id: "a", class: "hero" }, { id: "b" }])).toEqual(["hero", "plain"]);
  expect(classesOf([{ id: "a", class: "hero" }])).toEqual(["plain"]);
});

test("a summoner's wolves are no foes, and what they kill is the summoner's", () => {
  const outcome = playRun(armOf(["call"], { enemies: [foe("brute")] }), 1);
  expect(outcome).toMatchObject({
    ending: "cleared",
    kills: 1,
    damageDealt: 120,
    casts: { call: 2 },
    anomalies: [],
  });
});

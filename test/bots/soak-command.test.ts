import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadScenario } from "../../src/scenario/load.ts";
import { ashoreOn, DEFAULT_SCENARIO, seedsWithChargers } from "../../src/scenario/soak/arm.ts";
import { copyOfData } from "../content/edit.ts";
import { gameFile } from "../package/bell.ts";
import { tidehost } from "../support/cli.ts";
import { scratch, spawnTidehost } from "../support/command.ts";
import { content } from "../support/content.ts";
import { DUEL } from "./support.ts";

const duelFile = (changes = {}) => join(scratch({ "duel.json": { ...DUEL, ...changes } }), "duel.json");
const soak = (...args) =>
  tidehost(["soak", "--scenario", duelFile(), "--runs", "5", "--threads", "1", ...args]);
const soakJson = async (...args) => JSON.parse((await soak("--json", ...args)).stdout);

const HEALER = `import { defineGame } from "tidehost/game";
const game = defineGame();
game.on("damageAbsorbed", (world, { victim, damage }) => world.player(victim)?.heal(damage));
export default game;`;

test("--json gives each arm's figures", async () => {
  const result = await soakJson("--bot", "skilled", "--against", "radial", "--seed", "40");
  expect(result.seeds).toEqual([40, 41, 42, 43, 44]);
  expect(result.arms).toMatchObject([
    { bot: "skilled", runs: 5, deaths: 0, deathsByCause: {}, meanSurvivalSecs: 12, invariantFailures: 0 },
    { bot: "radial", runs: 5, deaths: 5, deathsByCause: { charger: 5 }, invariantFailures: 0 },
  ]);
});

test("the figures are the same on any number of threads, which play by the game's own rules", async () => {
  // The Charger outlasts the run, and its second lunge is the end of a bot that is not healed.
  const scenario = duelFile({
    set: { "enemies.charger.hp": 9000 },
    players: [{ ...DUEL.players[0], hp: 26 }],
  });
  const runs = ["--scenario", scenario, "--against", "radial", "--runs", "2", "--json"];
  const game = ["--game", gameFile(HEALER)];
  const threaded = JSON.parse((await spawnTidehost(["soak", ...runs, ...game, "--threads", "2"])).stdout);
  expect(threaded).toEqual(await soakJson(...runs, ...game));
  expect([threaded, await soakJson(...runs)].map(({ arms }) => arms[1].deaths)).toEqual([0, 2]);
});

test("the default soak is skilled against radial, on a seed with Chargers, by the game's own rules", async () => {
  // Guards that fall at a touch make a short run.
  const frail = ["rusher", "charger", "bulwark"].flatMap((type) => ["--set", `enemies.${type}.hp=1`]);
  const plain = ["soak", "--runs", "1", "--threads", "1", "--json", ...frail];
  const { arms, seeds } = JSON.parse((await tidehost(plain)).stdout);
  expect(arms.map(({ bot }) => bot)).toEqual(["skilled", "radial"]);
  expect(seeds).toEqual(
    seedsWithChargers(ashoreOn(loadScenario(DEFAULT_SCENARIO, content), "cinder-reach"), 1, 1),
  );

  const teller = HEALER.replace(/game\.on.*/, 'game.on("joined", (world) => world.tell("own.rule", {}));');
  const told = await tidehost([
    "soak",
    "--bot",
    "radial",
    "--timeline",
    "--game",
    gameFile(teller),
    ...frail,
  ]);
  expect(told.stdout).toContain("own.rule");
});

test("one pilot compares two content folders", async () => {
  const gentle = copyOfData();
  gentle.rewrite("enemies.json", (text) => text.replaceAll('"damage": 25', '"damage": 4'));
  const { status, stdout } = await soak("--bot", "radial", "--against-data", gentle.dir);
  expect(status).toBe(0);
  expect(stdout).toContain(`radial on data against radial on ${gentle.dir}`);
  expect(stdout).toMatch(/^Deaths +5 +0$/m);
  expect(stdout).toMatch(/^Deaths, % of runs +\+100\.0 .* higher$/m);
});

test("--set changes every arm, after the scenario's own set, and --against-set changes one", async () => {
  const damage = "enemies.charger.attacks.0.damage";
  const { arms } = await soakJson(
    ...["--scenario", duelFile({ set: { [damage]: 1 } }), "--bot", "radial", "--runs", "1"],
    ...["--set", `${damage}=30`, "--against-set", `${damage}=35`],
  );
  expect(arms.map((arm) => arm.damageBySource)).toEqual([{ charger: 30 }, { charger: 35 }]);
});

test("--timeline tells what happens in a run", async () => {
  const { stdout } = await soak("--bot", "radial", "--seed", "3", "--timeline");
  expect(stdout).toMatch(/^radial, seed 3\n(.*\n)*.* a takes 25 from c, and dies\n/);
});

test.each([
  [["--bot", "skiled"], 2, 'There is no pilot "skiled". Did you mean "skilled"?'],
  [["--runs", "0"], 2, "a whole number from 1"],
  [["--set", "enemies.charger.hp"], 2, "Write it as path=value"],
  [["--set", "enemies.charger.hp=lots"], 1, 'command line  enemies.charger.hp is "lots"'],
  [["--land", "cinder"], 1, 'There is no land "cinder". Did you mean "cinder-reach"?'],
])("%j exits %i, and says why", async (args, status, message) => {
  expect(await tidehost(["soak", ...args])).toEqual({
    status,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("--report overwrites no file that is not a report", async () => {
  const file = duelFile();
  expect((await soak("--report", file)).status).toBe(1);
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(DUEL);
});

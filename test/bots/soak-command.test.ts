import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { copyOfData } from "../content/edit.ts";
import { describeInChromium, launchChromium } from "../support/browser.ts";
import { scratch, tidehost } from "../support/command.ts";
import { DUEL } from "./support.ts";

const duelFile = (changes = {}) => join(scratch({ "duel.json": { ...DUEL, ...changes } }), "duel.json");
const soak = (...args) =>
  tidehost(["soak", "--scenario", duelFile(), "--runs", "5", "--threads", "1", ...args]);
const soakJson = async (...args) => JSON.parse((await soak("--json", ...args)).stdout);

test("--json gives each arm's figures, which are the same on any number of threads", async () => {
  const result = await soakJson("--bot", "skilled", "--against", "radial", "--seed", "40");
  expect(result.seeds).toEqual([40, 41, 42, 43, 44]);
  expect(result.arms).toMatchObject([
    { bot: "skilled", runs: 5, deaths: 0, deathsByCause: {}, meanSurvivalSecs: 12, invariantFailures: 0 },
    { bot: "radial", runs: 5, deaths: 5, deathsByCause: { charger: 5 }, invariantFailures: 0 },
  ]);
  expect(await soakJson("--seed", "40", "--threads", "2")).toEqual(result);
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

describeInChromium("the report", () => {
  test("draws curves, causes and deaths with nothing but its own file, and keeps text as text", async () => {
    const report = join(scratch(), "new folder", "soak.html");
    const name = "</title><img src=x><b>&amp;";
    expect(
      (await soak("--against", "radial", "--against-set", `enemies.charger.name=${name}`, "--report", report))
        .status,
    ).toBe(0);

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ offline: true });
    const requested = [];
    page.on("request", (request) => requested.push(request.url()));
    await page.goto(pathToFileURL(report).href);

    expect(requested).toEqual([pathToFileURL(report).href]);
    expect(await page.locator("h1").textContent()).toContain(name);
    expect(await page.locator("img, b, script").count()).toBe(0);
    expect(await page.locator(".curve").count()).toBe(2);
    expect(await page.locator(".bar span").getAttribute("title")).toBe("charger: 5");
    expect(await page.locator(".map circle").count()).toBe(5);
  });
});

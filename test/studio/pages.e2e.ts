import { expect, test } from "vitest";
import { ownerControls } from "../../src/client/index.ts";
import { describeInChromium } from "../support/browser.ts";
import { goAshore } from "../support/islet.ts";
import { until } from "../support/until.ts";
import { press, shows, useTabs } from "../web/tabs.ts";
import { startProject } from "./support.ts";

const DESK = { viewport: { width: 1280, height: 720 } };

const fact = (page, name) => page.locator(`[data-fact="${name}"] dd`).textContent();
const field = (page, name) => page.getByLabel(name, { exact: true });
const tickOn = async (page) => Number(/\d+/.exec(await field(page, "Tick").textContent())[0]);
const node = (page, id) => page.locator(`[data-node="${id}"] > button`).first();
const port = (page, id) => field(page, `Connect ${id} to a child`);
const links = (page) =>
  page.locator("[data-link]").evaluateAll((paths) => paths.map((path) => path.dataset.link));
const becomes = (read) => expect.poll(read, { timeout: 60_000 });

async function type(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

/** The camera follows the player, so this is a few steps inland of them. */
async function spawnBesidePlayer(page, enemy) {
  await field(page, "Enemy").selectOption(enemy);
  await press(page, "Spawn");
  const { x, y, width, height } = await field(page, "The world").boundingBox();
  await page.mouse.click(x + width / 2 + 90, y + height / 2);
}

describeInChromium("the studio", () => {
  const tabs = useTabs(undefined, startProject);
  const open = async (place, screen = DESK) => tabs.open(`/studio#${place}`, await tabs.device(screen));

  test("with no session running, one button starts one", async () => {
    const page = await open("");
    await shows(page, "No session is running");
    await press(page, "Start one with a bot");
    await until(async () => (await tickOn(page)) > 0);
    await press(page, "Remove one");
  });

  test("the inspector pauses, steps, spawns, shows a mind and skips the tide", async () => {
    const { game, sessionId, order } = await tabs.server.play();
    await goAshore(game);
    const page = await open(`live?session=${sessionId}`);
    await press(page, "Pause");
    await shows(page, "Paused at tick");
    await spawnBesidePlayer(page, "melee");
    await becomes(() => fact(page, "Target")).toBe("none");
    const tick = await tickOn(page);
    await press(page, "Step");
    await becomes(() => tickOn(page)).toBe(tick + 1);
    const isChasing = ({ tactical }) => tactical?.path.result === "complete" && tactical.decision === "close";
    const { view } = await until(async () => {
      const { inspection } = (await order({ do: "step", ticks: 2 })).body.run;
      return Object.values(inspection.npcs).some(isChasing) && inspection;
    });
    await becomes(() => tickOn(page)).toBe(view.tick);
    expect([await fact(page, "Mode"), await fact(page, "Target")]).toEqual(["aggro", "Ada"]);
    expect(await fact(page, "Path")).toMatch(/^complete/);
    expect(await fact(page, "Detail tier")).toMatch(/^active/);
    expect(await page.locator(".threats").textContent()).toContain("Ada");

    await press(page, "Step 1 s");
    await becomes(() => tickOn(page)).toBe(view.tick + 50);
    await press(page, "Resume");
    await press(page, "Skip to it");
    await shows(page, "The land is gone in");
    await until(() => game.me.dock === null);
    await press(page, "Back to the list");
    await spawnBesidePlayer(page, "melee");
    expect(await page.getByRole("alert").textContent()).toMatch(/at home|No land is docked/);
  });

  test("a scenario scrubs both ways, under the game's own rules", async () => {
    const page = await open("viewer");
    await page.getByRole("button", { name: /^foe/ }).click();
    // The strike is stamped on tick 10, and lands 200 ms later.
    for (const [tick, health] of [
      [20, 0],
      [19, 1],
      [50, 0],
      [0, 1],
    ]) {
      await field(page, "Timeline").fill(`${tick}`);
      await becomes(() => tickOn(page)).toBe(tick);
      expect(await fact(page, "Health")).toMatch(new RegExp(`^${health} of`));
    }
    await page.getByRole("button", { name: /score\.changed/ }).click();
    await becomes(() => tickOn(page)).toBe(20);
    await press(page, "Play");
    await becomes(() => tickOn(page)).toBe(50);
  });

  test("a replay scrubs from a session or a file, and one that was tampered with says where", async () => {
    const { game, ...created } = await tabs.server.play();
    await until(() => game.view.tick > 110);
    const page = await open(`viewer?session=${created.sessionId}`);
    await field(page, "Timeline").fill("75");
    await becomes(() => tickOn(page)).toBe(75);
    await shows(page, "in all.");
    expect(await page.getByText("What went wrong").count()).toBe(0);

    const choose = (text) =>
      page
        .locator("[type=file]")
        .setInputFiles({ name: "<b>.json", mimeType: "application/json", buffer: Buffer.from(text) });
    await choose("{ not JSON");
    await shows(page, "<b>.json is not JSON");
    const replay = await ownerControls(tabs.server.url, created).replay();
    replay.stretches[0].ticks[29].digest ^= 1;
    await choose(JSON.stringify(replay));
    await shows(page, "Tick 30 differs from the recording.");
  });

  test("the preview is the land that a session with that seed gets, beside what check says", async () => {
    const dev = tabs.server;
    const { game } = await dev.play();
    const page = await open("lands");
    const place = async () => (await fact(page, "Position")).split(", ").map(Number);
    await page.locator(".roster button").first().click();
    const other = await place();
    await field(page, "Seed").fill("studio");
    await becomes(place).not.toEqual(other);
    const { x, y } = game
      .layout(0)
      .spawnPoints.find(
        (post) => Math.hypot(post.x - game.view.enemies[0].x, post.y - game.view.enemies[0].y) < 5,
      );
    expect(await place()).toEqual([x, y]);
    await press(page, "Back to the list");
    await becomes(() => page.locator(".roster span").allTextContents()).toEqual(
      game.view.enemies.map(({ type }, index) => `${type}#${index}`),
    );

    const file = "data/lands/driftwood-cove.json";
    const sound = dev.read(file);
    await dev.reloading(() => dev.write(file, sound.replace('"name"', '"nmae"')));
    await shows(page, "The preview shows the last content that was sound.");
    expect(await page.locator(".faults").textContent()).toMatch(
      /driftwood-cove\.json:\d+:\d+.*Did you mean "name"/,
    );
    await dev.reloading(() => dev.write(file, sound));
    await shows(page, "0 errors");
  });

  test("build a tree, be refused a cycle, undo, save, and see the NPC obey it", async () => {
    const dev = tabs.server;
    const page = await open("trees");
    await type(page, "Name of a new tree", "freeze");
    await becomes(() => links(page)).toEqual([]);
    for (const kind of ["sequence", "condition"]) await press(page, kind);
    await field(page, "Add a test").selectOption("targetWithin");
    await type(page, "targetWithin", "20");
    await press(page, "wait");
    await type(page, "secs", "600");
    await type(page, "Name", "stand-still");
    const built = ["choose sequence", "sequence condition", "sequence stand-still"];
    await becomes(() => links(page)).toEqual(built);

    await port(page, "sequence").dragTo(node(page, "choose"));
    await shows(page, "That would make a cycle: choose → sequence → choose.");
    expect(await links(page)).toEqual(built);

    await port(page, "choose").click();
    await node(page, "condition").click();
    await becomes(() => links(page)).toContain("choose condition");
    await press(page, "Undo");
    await becomes(() => links(page)).toEqual(built);
    await press(page, "Redo");
    await becomes(() => links(page)).toContain("choose condition");
    await page.keyboard.press("Control+z");
    await becomes(() => links(page)).toEqual(built);

    await press(page, "Try it");
    await page.locator('[data-node="stand-still"][data-tag="running"]').waitFor();
    await press(page, "Try it");
    await dev.reloading(() => press(page, "Save"));
    expect(JSON.parse(dev.read("data/ai/trees/freeze.json"))).toEqual({
      $schema: "../../../schemas/ai-trees.schema.json",
      kind: "tree",
      root: "choose",
      nodes: {
        choose: { type: "selector", children: ["sequence"] },
        sequence: { type: "sequence", children: ["condition", "stand-still"] },
        condition: { type: "condition", when: { targetWithin: 20 } },
        "stand-still": { type: "wait", secs: 600 },
      },
    });
    await field(page, "Archetype").selectOption("melee");
    await dev.reloading(() => press(page, "Give it"));

    const { game, sessionId } = await dev.play();
    await goAshore(game);
    await page.goto(`/studio#live?session=${sessionId}`);
    await spawnBesidePlayer(page, "melee");
    await becomes(() => fact(page, "Tree node")).toBe("stand-still");
    const [spot, tick] = [await fact(page, "Position"), await tickOn(page)];
    // Left to itself, a swordsman would have closed in and struck by then.
    await until(async () => (await tickOn(page)) > tick + 100);
    await becomes(() => fact(page, "Target")).toBe("Ada");
    expect(await fact(page, "Position")).toBe(spot);
  });

  test("edits that a change on disk overtakes are kept until their author chooses", async () => {
    const dev = tabs.server;
    const file = "data/ai/trees/warden.json";
    const page = await open("trees?tree=warden");
    await press(page, "wait");
    const theirs = dev.read(file).replaceAll("catch-breath", "pant");
    await dev.reloading(() => dev.write(file, theirs));
    await shows(page, "The file has changed on disk");
    await press(page, "Save");
    await press(page, "Load the file");
    await becomes(() => links(page)).toContain("run-down pant");
    await press(page, "Undo");
    await becomes(() => links(page)).toContain("choose wait");
    expect(dev.read(file)).toBe(theirs);
  });

  test("every page fits a phone", async () => {
    const { sessionId } = await tabs.server.play();
    const page = await open("", { viewport: { width: 360, height: 720 } });
    for (const [place, button] of [
      [`live?session=${sessionId}`, "Step 1 s"],
      ["viewer", "One tick on"],
      ["trees", "Try it"],
      ["lands", "Bands"],
    ]) {
      await page.goto(`/studio#${place}`);
      await press(page, button);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), place).toBe(360);
    }
  });
});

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

const button = (page, name) => page.getByRole("button", { name, exact: true });
const nodeIds = (page) => page.locator("[data-node] b").allTextContents();

/** A double click. Its second half comes after `between`, and lands on whatever is under the pointer by then. */
async function twice(page, name, between = async () => {}) {
  await press(page, name);
  await between();
  await clickAgain(page);
}

async function clickAgain(page) {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/** The bodies of the POSTs that the page sends from now on. */
function postsOf(page) {
  const bodies = [];
  page.on("request", (request) => request.method() === "POST" && bodies.push(request.postDataJSON()));
  return bodies;
}

async function type(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

/** The camera follows the player, so this is a few steps inland of them. */
async function spawnBesidePlayer(page, enemy) {
  await field(page, "Enemy").selectOption(enemy);
  await twice(page, "Spawn");
  const { x, y, width, height } = await field(page, "The world").boundingBox();
  await page.mouse.dblclick(x + width / 2 + 90, y + height / 2);
}

describeInChromium("the studio", () => {
  const tabs = useTabs(undefined, { start: startProject });
  const open = async (place, screen = DESK) => tabs.open(`/studio#${place}`, await tabs.device(screen));

  test("a session is started, and a bot added or removed, once for each double press", async () => {
    const page = await open("");
    const posts = postsOf(page);
    const players = async () =>
      (await tabs.server.studio("GET", "sessions")).body.map((session) => session.players);
    // Two presses of a key are no double click, so only the wait for the host's answer stops the second.
    const held = [];
    await page.route("**/v1/sessions", (route) => held.push(route));
    await twice(page, "Start one with a bot");
    await page.keyboard.press("Enter");
    await (await until(() => held[0])).continue();
    await until(async () => (await tickOn(page)) > 0);
    expect(posts.filter((body) => body?.pace)).toHaveLength(1);

    const context = page.context();
    await context.route(/\/\?session=/, (route) => route.fulfill({ body: "" }));
    await page.getByRole("link", { name: "Join" }).dblclick();
    await until(() => context.pages().length > 1);

    await twice(page, "Add a bot", () => becomes(players).toEqual([2]));
    await twice(page, "Remove one");
    await becomes(players).toEqual([1]);
    expect(posts.filter((body) => body?.name).map(({ name }) => name)).toEqual(["Bot 1", "Bot 2"]);
    expect(context.pages()).toHaveLength(2);
    await press(page, "Remove one");
  });

  test("the inspector pauses, steps, spawns, shows a blackboard and skips the tide", async () => {
    const { game, sessionId, order } = await tabs.server.play();
    await goAshore(game);
    const page = await open(`live?session=${sessionId}`);
    const orders = postsOf(page);
    await twice(page, "Pause", () => shows(page, "Paused at tick"));
    await spawnBesidePlayer(page, "melee");
    await becomes(() => fact(page, "Target")).toBe("none");
    const tick = await tickOn(page);
    await twice(page, "Step");
    await becomes(() => tickOn(page)).toBe(tick + 2);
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
    await twice(page, "To 10 s before");
    await twice(page, "Skip to it", () => shows(page, "The land is gone in"));
    await twice(page, "Resume", () => button(page, "Pause").waitFor());
    expect(orders.map((body) => body.do).join(" ")).toBe("pause spawn step step step skip skip resume");
    await until(() => game.me.dock === null);
    await press(page, "Back to the list");
    await spawnBesidePlayer(page, "melee");
    await becomes(() => fact(page, "Area")).toBe("home");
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

    // The hit's mark is at 20 of 50 ticks. A click need only be near it.
    const strip = await page.locator(".marks svg").boundingBox();
    await page.mouse.click(strip.x + strip.width * 0.4 - 10, strip.y + strip.height / 2);
    await becomes(() => tickOn(page)).toBe(20);
    const listed = () => page.locator(".events li").allTextContents();
    await field(page, "Show").selectOption("hit");
    await becomes(listed).toEqual([expect.stringContaining("ada hits foe")]);
    await field(page, "Show").selectOption("detail");
    await field(page, "Filter").fill("SCORE");
    await becomes(listed).toEqual([expect.stringContaining("score.changed")]);
    expect(await page.locator('.marks [data-kind="hit"]').getAttribute("d")).toBe("");

    const dev = tabs.server;
    const file = "scenarios/duel.json";
    const sound = dev.read(file);
    dev.write(file, sound.replace('"ticks": 50', '"ticks": '));
    await shows(page, "The last save cannot be played");
    expect(await page.locator(".faults").textContent()).toContain("duel.json:3");
    dev.write(file, sound.replace('"ticks": 50', '"ticks": 100'));
    await shows(page, "of 2.00 s");
    expect([await tickOn(page), await fact(page, "Health")]).toEqual([20, expect.stringMatching(/^0 of/)]);
    await becomes(() => page.url()).toContain("tick=20");
    await page.reload();
    expect(await tickOn(page)).toBe(20);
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
    for (const walk of ["Walk to mid", "Walk to deep"])
      expect(await fact(page, walk)).toMatch(/^\d+ s declared, [\d.]+ s measured$/);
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
    await dev.reloading(() => twice(page, "Save"));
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
    const archer = dev.read("data/ai/archetypes/archer.json");
    await dev.reloading(() => twice(page, "Give it", () => button(page, "Take it from melee").waitFor()));
    expect(await button(page, "Give it").isDisabled()).toBe(true);
    expect(dev.read("data/ai/archetypes/archer.json")).toBe(archer);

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
    await twice(page, "Load the file");
    await becomes(() => links(page)).toContain("run-down pant");
    await press(page, "Undo");
    await becomes(() => links(page)).toContain("choose wait");
    expect(dev.read(file)).toBe(theirs);

    await dev.reloading(() => dev.write(file, theirs.replaceAll("pant", "gasp")));
    await twice(page, "Keep my tree");
    await twice(page, "Discard");
    await becomes(() => links(page)).toContain("run-down gasp");
  });

  test("the editor takes each press once, tries each edit afresh, and discards a new tree", async () => {
    const page = await open("trees?tree=warden");
    await field(page, "Name of a new tree").fill("sketch");
    await twice(page, "Create", () => becomes(() => nodeIds(page)).toEqual(["choose"]));
    for (const kind of ["sequence", "condition", "wait", "cast"]) await twice(page, kind);
    await twice(page, "Try it");
    await field(page, "Timeline").waitFor();
    expect(await page.getByText("always fails").count()).toBe(0);
    await field(page, "Try it on").selectOption("archer");
    await shows(page, 'Archer lacks the ability "slash", so the node "cast" always fails.');

    // The archer stands in its wait until the bot kills it.
    await node(page, "wait").click();
    await field(page, "secs").fill("");
    await page.keyboard.type("600");
    await field(page, "Timeline").fill("200");
    expect([await fact(page, "Mode"), await fact(page, "Tree node")]).toEqual(["dead", "none"]);
    await field(page, "Timeline").fill("1500");
    await field(page, "Name").fill("rest");
    // It plays, which it cannot at its last tick.
    await button(page, "Pause").waitFor();
    await press(page, "Try it");

    // What is typed is one step to undo, and the click that follows it counts.
    await field(page, "Name").pressSequentially("ing");
    await press(page, "Undo");
    await becomes(() => nodeIds(page)).toEqual(["choose", "sequence", "condition", "rest", "cast"]);
    await node(page, "rest").click();
    await field(page, "Name").fill("cast");
    await shows(page, 'There is already a node "cast"');
    await field(page, "Name").fill("pause");
    await twice(page, "Detach");
    await becomes(() => links(page)).toEqual(["choose sequence", "sequence condition", "sequence cast"]);
    await twice(page, "Make root");
    await press(page, "Undo");

    await node(page, "condition").click();
    for (const key of ["healthBelow", "healthAbove"]) await field(page, "Add a test").selectOption(key);
    await twice(page, "Remove healthBelow");
    await field(page, "healthAbove").waitFor();
    await field(page, "Add a test").press("Delete");
    await node(page, "cast").click();
    await twice(page, "Delete");
    await node(page, "pause").click();
    await page.keyboard.down("Delete");
    await page.keyboard.down("Delete");
    await page.keyboard.up("Delete");
    await becomes(() => nodeIds(page)).toEqual(["choose", "sequence", "condition"]);

    await twice(page, "Discard", () => shows(page, "cannot be undone"));
    await twice(page, "Discard it", () => shows(page, "Saved in"));
    expect(await field(page, "Tree").locator("option").allTextContents()).not.toContain("sketch");
  });

  test("every page fits a phone", async () => {
    const { sessionId } = await tabs.server.play();
    const page = await open("", { viewport: { width: 320, height: 568 } });
    for (const [place, name] of [
      [`live?session=${sessionId}`, "Step 1 s"],
      ["viewer", "One tick on"],
      ["trees", "Try it"],
      ["lands", "Bands"],
    ]) {
      await page.goto(`/studio#${place}`);
      await press(page, name);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), place).toBe(320);
    }
  });

  // Last, since it ends while the host is still reloading.
  test("a boss loses its tree only when asked, and Undo gives back its file to the byte", async () => {
    const dev = tabs.server;
    const file = "data/ai/archetypes/warden.json";
    const before = dev.read(file);
    const treeOf = () => JSON.parse(dev.read(file)).tree;
    const page = await open("trees?tree=idle");
    await press(page, "Save");
    await field(page, "Archetype").selectOption("warden");
    await twice(page, "Give it", () => shows(page, 'runs the tree "warden". Replace that with "idle"?'));
    await press(page, "Cancel");
    expect(dev.read(file)).toBe(before);

    // No write waits for the reload that the one before it has caused.
    await press(page, "Give it");
    await twice(page, "Replace it");
    await twice(page, "Take it from warden");
    expect(treeOf()).toBe("idle");
    await twice(page, "Take it away");
    await becomes(treeOf).toBeUndefined();
    await press(page, "Undo");
    await press(page, "Undo");
    await shows(page, 'now has the tree "warden"');
    expect(dev.read(file)).toBe(before);
  });
});

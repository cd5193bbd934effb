import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { spitContent } from "./spit.ts";
import { holding, myName, press, shows, useTabs } from "./tabs.ts";

const FAST = { windowSecs: 9, absentSecs: 2, graceSecs: 1, preloadSecs: 1 };

describeInChromium("the tide in the web client", () => {
  const tabs = useTabs(() => ({
    content: spitContent({ "driftwood-cove": "rusher", "lantern-marsh": "newcomer" }, (draft) => {
      // The client has no drawing for this enemy, nor for this weapon.
      draft.enemies.newcomer = { ...draft.enemies.rusher, name: "Newcomer" };
      draft.items.cudgel = { kind: "weapon", name: "Cudgel", damage: 21, durability: 50 };
      draft.recipes.cudgel = { inputs: { driftwood: 2 }, output: "cudgel" };
    }),
  }));

  test("a player harvests, is carried home, crafts, equips, meets other guards, and keeps it all through a restart", async () => {
    const { sessionId, inviteUrl } = await tabs.server.create({ pace: FAST });
    const host = await tabs.watch(sessionId);
    const hits = [];
    host.game.on("swingLanded", ({ victim, damage }) => {
      hits.push({ damage, type: host.game.view.enemies.find(({ id }) => id === victim).type });
    });
    const page = await tabs.open(inviteUrl);
    const name = await myName(page);
    const belt = page.getByRole("button", { name: "Bag" });

    await holding(page, ["d", "j"], () => until(async () => Number(await belt.textContent()) >= 3));
    await until(() => host.player(name).dock === null);
    await host.saw("deposited", ({ player }) => player === host.player(name).id);

    await belt.click();
    await press(page, "Craft Cudgel");
    await press(page, "Equip");
    await until(() => host.player(name).weapon === "cudgel");
    await press(page, "Close");

    const isNew = ({ type, damage }) => type !== hits[0].type && damage === 21;
    // A swap of gear can wait to be written, and goes with the next harvest.
    const before = Number(await belt.textContent());
    const hasHarvested = async () => Number(await belt.textContent()) > before;
    await holding(page, ["d", "j"], () => until(async () => hits.some(isNew) && (await hasHarvested())));
    await until(() => host.player(name).dock === null);
    const carried = await belt.textContent();
    expect(Number(carried)).toBeGreaterThan(0);

    const { id } = host.player(name);
    const restarted = tabs.server.restart();
    await shows(page, "Reconnecting…");
    await restarted;
    await page.getByText("Reconnecting…").waitFor({ state: "detached" });
    await page.reload();
    await belt.click();
    await page.locator(".entry", { hasText: "Cudgel" }).getByRole("button", { name: "Take off" }).waitFor();
    expect(await belt.textContent()).toBe(carried);
    expect(await page.getByText("Locked until").count()).toBe(0);
    await until(() => host.player(name)?.connected && host.player(name).id === id);
  }, 300_000);

  test("a recipe says which land it waits for, and the map says what is left ashore", async () => {
    const page = await tabs.start();
    await page.getByRole("timer").getByText("Driftwood Cove").waitFor();
    await page.keyboard.press("b");
    const spear = page.getByRole("listitem").filter({ hasText: "Amber spear" });
    expect(await spear.textContent()).toContain("Locked until Lantern Marsh has docked");

    await page.keyboard.press("m");
    const left = await page.getByRole("list", { name: "Left ashore" }).textContent();
    expect(left).toMatch(/Guards 1\s*Driftwood 6/);
  });
});

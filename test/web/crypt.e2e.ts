import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { crypt } from "../support/crypt.ts";
import { until } from "../support/until.ts";
import { expectNoTideWords, readingDevice } from "./crypt.ts";
import { fingersOn, phone } from "./phone.ts";
import { holding, myName, press, refusalOn, sessionOf, shows, useTabs } from "./tabs.ts";

const KEEPER = "<img src=x> Keeper";

describeInChromium("a game without the tide in the web client", () => {
  const tabs = useTabs(() =>
    crypt(({ world, areas }) => {
      world.start = { area: "hub", x: 5.5, y: 2.5 };
      areas.hub.objects.shopkeeper.meta.name = KEEPER;
    }),
  );

  test("no page or panel has a word of the tide's, and none offers a pace or a pet", async () => {
    const device = await readingDevice(tabs);
    const page = await tabs.open("/", device);
    await page.getByText("More options").click();
    expect(await page.getByRole("combobox").count()).toBe(0);
    await press(page, "Start a game");
    await page.getByRole("heading", { name: "The Camp" }).waitFor();
    for (const key of ["p", "1"]) await page.keyboard.press(key);
    for (const key of ["b", "m", "Escape"]) {
      await page.keyboard.press(key);
      await press(page, "Close");
    }
    await page.keyboard.press("Escape");
    const ownLink = await page.getByLabel("Your own link").inputValue();
    await myName(await tabs.open(ownLink));
    expect(await refusalOn(page)).toBe("You are playing elsewhere");
    await shows(page, "or joined another");
    await expectNoTideWords(page, "Start a game", "Your bag is empty.", "Who is where", "Add a bot", KEEPER);

    await page.getByRole("link", { name: "Back to the start" }).click();
    await shows(page, "My worlds");
    await expectNoTideWords(page, "My worlds");
  });

  test("a prop is named, and is used once for each press of a key, a pad's button or the screen", async () => {
    const device = await tabs.device(phone(390, 720));
    await device.addInitScript(() => {
      window.pad = {
        connected: true,
        axes: [],
        buttons: Array.from({ length: 16 }, () => ({ pressed: false })),
      };
      navigator.getGamepads = () => [window.pad];
    });
    const page = await tabs.start(device);
    const { game } = await tabs.watch(sessionOf(page));
    const used = [];
    game.on("interacted", ({ object }) => used.push(object));
    const holdUntil = async (count) => {
      await until(() => used.length >= count);
      const { tick } = game.view;
      await until(() => game.view.tick > tick + 15);
      expect(used).toEqual(Array(count).fill("hub.shopkeeper"));
    };

    await shows(page, `Use ${KEEPER}`);
    await (await fingersOn(page)).tap(page.getByRole("button", { name: "Use" }));
    await holdUntil(1);
    await holding(page, ["f"], () => holdUntil(2));
    await page.evaluate(() => Object.assign(window.pad.buttons[5], { pressed: true }));
    await holdUntil(3);
    await shows(page, `RB Use ${KEEPER}`);
  });

  test("the menu sends a command of the game's own, and shows why one fails", async () => {
    const page = await tabs.start();
    expect(await page.getByRole("region", { name: "Game state" }).textContent()).toContain("gold 0");
    await press(page, "Menu");
    for (const [name, fields, answer] of [
      ["buy", "", /has a dot in it/],
      ["shop.buy", "{item}", /^The fields are not JSON/],
      ["shop.buy", "[]", /must be an object/],
      ["shop.buy", JSON.stringify({ item: "x".repeat(2000) }), /the host takes 1024/],
      ["shop.sell", "", /has no command "shop.sell"/],
      ["shop.buy", '{"item": "sword"}', /item/],
      ["shop.buy", "{“item”: “potion”}", /^shop.no: Not today/],
    ]) {
      await page.getByLabel("Command", { exact: true }).fill(name);
      await page.getByLabel("Fields, as JSON").fill(fields);
      await press(page, "Send");
      await page.locator("output[data-failed=true]").filter({ hasText: answer }).waitFor();
    }
  });
});

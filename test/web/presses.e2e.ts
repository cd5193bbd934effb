import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { centreOf, fingersOn, openWithKit, phone } from "./phone.ts";
import { spitContent } from "./spit.ts";
import { press, sessionOf, shows, useTabs } from "./tabs.ts";

const STICK = { x: 60, y: 440 };
const WOOD = { item: "driftwood", count: 10 };
const BLADE = { item: "flint-blade", count: 1, durability: 60 };
const KIT = { weapon: BLADE, slots: [WOOD, WOOD, { item: "flint", count: 10 }, ...Array(5).fill(null)] };

/** What a page asks of the host, apart from walking and keeping in touch. Call it before the page opens. */
function requestsFrom(device) {
  const requests = [];
  const note = ({ payload }) => {
    const { type } = typeof payload === "string" ? JSON.parse(payload) : { type: "move" };
    if (!["move", "ping", "ack"].includes(type)) requests.push(type);
  };
  device.on("page", (page) => page.on("websocket", (socket) => socket.on("framesent", note)));
  return requests;
}

describeInChromium("presses in the web client", () => {
  const tabs = useTabs(() => ({ content: spitContent(), limits: { resumeSecs: 0 } }));
  const buttonOn = (page) => (name) => page.getByRole("button", { name, exact: true });

  test("a double click or tap spends once and confirms nothing, with or without a thumb on the stick", async () => {
    const device = await tabs.device(phone(320, 568));
    const requests = requestsFrom(device);
    const page = await openWithKit(tabs, device, KIT);
    const [button, fingers] = [buttonOn(page), await fingersOn(page)];

    async function pressEachTwice(doublePress) {
      const twice = (name) => doublePress(page.getByRole("button", { name, exact: true, disabled: false }));
      await twice("Bag");
      await twice("Craft Driftwood club");
      await button("Driftwood club × 1").waitFor();
      await twice("Equip");
      await button("Flint blade × 1").waitFor();
      await twice("Take off");
      await shows(page, "No weapon");
      await twice("Discard");
      await twice("Yes, discard");
      await button("Driftwood club × 1").waitFor({ state: "detached" });
      await twice("Flint blade × 1");
      await twice("Equip");
      await button("Take off").waitFor();
      await twice("Close");
      await twice("Pet");
      await twice(/Tortoise/);
      await twice("Dismiss");
      await page.getByRole("button", { name: "Dismiss", disabled: true }).waitFor();
      await twice("Close");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      expect(requests.splice(0)).toEqual([
        "craft",
        "equip",
        "unequip",
        "discard",
        "equip",
        "summonPet",
        "dismissPet",
      ]);
    }

    await pressEachTwice((each) => centreOf(each).then(({ x, y }) => page.mouse.dblclick(x, y)));
    await pressEachTwice((each) => fingers.tap(each, 2));
    await fingers.put(1, STICK);
    await pressEachTwice((each) => fingers.tap(each, 2));
  }, 300_000);

  test("a second finger works the buttons and scrolls the menu, and no thumb is left on the stick", async () => {
    const page = await tabs.start(await tabs.device(phone(320, 568)));
    const host = await tabs.watch(sessionOf(page));
    const [button, fingers] = [buttonOn(page), await fingersOn(page)];
    const body = () => host.game.view.players[0];
    const walk = async (way) => {
      const from = body().x;
      await fingers.put(1, STICK);
      await fingers.put(1, { x: STICK.x + way * 6, y: STICK.y + 16 });
      await fingers.put(1, { x: STICK.x + way * 4, y: STICK.y });
      await until(() => (body().x - from) * way > 0.05);
    };
    const standsStill = () =>
      until(async () => {
        const [{ x }, { tick }] = [body(), host.game.view];
        await until(() => host.game.view.tick > tick + 20);
        return body().x === x;
      }, 20_000);

    await walk(-1);
    await fingers.tap(button("Menu"));
    await page.getByRole("dialog").waitFor();
    await fingers.put(2, { x: 12, y: 400 });
    await fingers.put(2, { x: 12, y: 200 });
    await fingers.lift(2);
    await until(() => page.locator("dialog .contents").evaluate((contents) => contents.scrollTop > 0));
    await fingers.tap(page.getByText("Sound", { exact: true }));
    await page.getByRole("checkbox", { name: "Sound", checked: false }).waitFor();
    await fingers.lift(1);
    await standsStill();
    await fingers.tap(button("Close"));
    await page.getByRole("dialog").waitFor({ state: "detached" });

    await walk(-1);
    await page.keyboard.press("e");
    await button("Strike").waitFor({ state: "detached" });
    await fingers.lift(1);
    await standsStill();
  });

  test("keys confirm nothing by accident, a press in an outage is answered, and a reset is told", async () => {
    const device = await tabs.device();
    const requests = requestsFrom(device);
    const page = await openWithKit(tabs, device, KIT);
    const button = buttonOn(page);
    await press(page, "Bag");
    await press(page, "Flint × 10");
    await button("Discard").press("Enter");
    await page.getByRole("alertdialog", { name: "Discard Flint × 10? It will be gone for good." }).waitFor();
    expect(await button("Cancel").evaluate((each) => each.matches(":focus"))).toBe(true);
    await page.keyboard.press("Escape");
    await page.getByRole("alertdialog").waitFor({ state: "detached" });

    const recipes = () =>
      page
        .getByRole("list", { name: "Recipes" })
        .locator("> li")
        .evaluateAll((all) => all.map((each) => each.offsetTop));
    const before = await recipes();
    await press(page, "Craft Flint blade");
    await button("Equip").waitFor();
    expect(await recipes()).toEqual(before);

    await page.route("**/join", (route) => route.abort());
    await tabs.server.restart();
    await shows(page, "Reconnecting…");
    await press(page, "Equip");
    await shows(page, "You were not connected, so that did nothing");
    await page.unroute("**/join");
    await shows(page, "The fight was reset");
    expect(requests).toEqual(["craft"]);
  });
});

import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { phone } from "./phone.ts";
import { spitContent } from "./spit.ts";
import { myName, party, press, sessionOf, shows, useTabs } from "./tabs.ts";

const UPRIGHT = { width: 320, height: 568 };
const SIDEWAYS = { width: 568, height: 320 };

describeInChromium("touch and gamepad in the web client", () => {
  const tabs = useTabs(() => ({ content: spitContent() }));
  const onPhone = async ({ width, height }) => tabs.start(await tabs.device(phone(width, height)));

  test("one thumb walks while the other strikes, and then dashes", async () => {
    const page = await onPhone(UPRIGHT);
    const host = await tabs.watch(sessionOf(page));
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const over = async (name) => {
      const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
      return { id: 2, x: x + width / 2, y: y + height / 2 };
    };

    await touch("touchStart", { id: 1, x: 80, y: 400 });
    await touch("touchMove", { id: 1, x: 140, y: 400 });
    await touch("touchStart", { id: 1, x: 140, y: 400 }, await over("Strike"));
    await host.saw("swingLanded", ({ lethal }) => lethal);
    await host.saw("harvested");
    await touch("touchEnd");

    await touch("touchStart", await over("Dash"));
    await host.saw("playerState", ({ state }) => state === "dashing");
  });

  test("with five players and a pet, a small phone shows everything, either way up, at a size to press", async () => {
    const page = await onPhone(UPRIGHT);
    for (const name of ["Bo", "Cy", "Di", "A friend whose name goes on and on"])
      await tabs.watch(sessionOf(page), name);
    await party(page).nth(4).waitFor();
    await press(page, "Pet");
    await page.getByRole("button", { name: "Tortoise" }).click();
    await press(page, "Close");
    await page.getByRole("button", { name: "Stay" }).waitFor();
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((all) =>
        all
          .filter((each) => each.checkVisibility())
          .map((each) => ({
            name: each.ariaLabel ?? each.textContent,
            ...each.getBoundingClientRect().toJSON(),
          })),
      );
    const overlap = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const overlapping = (boxes) => boxes.filter((a) => boxes.some((b) => overlap(a, b)));
    const tooSmall = async (selector) =>
      (await boxesOf(selector)).filter(({ width, height }) => Math.min(width, height) < 43.9);

    for (const { width, height } of [UPRIGHT, SIDEWAYS]) {
      await page.setViewportSize({ width, height });
      await press(page, "Attack");
      await shows(page, "There is no enemy in sight");
      const [x, y] = [width / 2, height / 2];
      const player = { name: "The player", left: x - 20, right: x + 20, top: y - 35, bottom: y + 15 };
      const boxes = await boxesOf(".party li, .tide, .hint, .news p, .stick span, .play button");
      expect(boxes.map(({ name }) => name)).toEqual(expect.arrayContaining(["Strike", "Bag", "Map", "Menu"]));
      expect(
        boxes.filter((box) => box.left < 0 || box.top < 0 || box.right > width || box.bottom > height),
      ).toEqual([]);
      expect(overlapping([player, ...boxes])).toEqual([]);
      expect(new Set((await boxesOf(".belt .slot")).map(({ top }) => Math.round(top))).size).toBe(1);
      expect(await tooSmall(".play button")).toEqual([]);

      for (const panel of ["Bag", "Map", "Pet", "Menu"]) {
        await press(page, panel);
        await page.keyboard.press("1");
        await page.getByRole("dialog").getByText("There is no enemy in sight").waitFor();
        expect(overlapping(await boxesOf("dialog :is(header, .contents, .news p)"))).toEqual([]);
        expect(await tooSmall("dialog :is(button, a, summary, .switch, input:not([type=checkbox]))")).toEqual(
          [],
        );
        expect(
          await page.locator("dialog .contents").evaluate((each) => each.scrollWidth - each.clientWidth),
        ).toBe(0);
        // A tap, which brings back the touch controls that the key sent away.
        await page.getByRole("button", { name: "Close" }).tap();
        await page.getByRole("dialog").waitFor({ state: "detached" });
      }
    }
  }, 300_000);

  test("a gamepad walks, strikes, and works the bag", async () => {
    const device = await tabs.device();
    // Chromium cannot emulate a pad, so the page is given one whose state the test sets.
    await device.addInitScript(() => {
      const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
      window.pad = { connected: true, axes: [0, 0, 0, 0], buttons };
      navigator.getGamepads = () => [null, window.pad];
    });
    const page = await tabs.start(device);
    const host = await tabs.watch(sessionOf(page));
    const name = await myName(page);
    const hold = (tilt, button) =>
      page.evaluate(
        async ([tilt, button]) => {
          window.pad.axes[0] = tilt;
          for (const [index, each] of window.pad.buttons.entries()) each.pressed = index === button;
          await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        },
        [tilt, button],
      );
    const [A, B, X, Y, DOWN] = [0, 1, 2, 3, 13];

    await hold(1, X);
    await host.saw("harvested", ({ player }) => player === host.player(name).id);
    await hold(0, Y);
    await page.getByRole("dialog", { name: "Bag and crafting" }).waitFor();
    await hold(0, DOWN);
    await hold(0, A);
    await page.getByRole("button", { name: /^Driftwood/, pressed: true }).waitFor();
    await hold(0, B);
    await until(async () => (await page.getByRole("dialog").count()) === 0);
  });
});

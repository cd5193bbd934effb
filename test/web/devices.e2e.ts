import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { spitContent } from "./spit.ts";
import { myName, press, sessionOf, useTabs } from "./tabs.ts";

const UPRIGHT = { width: 360, height: 640 };
const SIDEWAYS = { width: 640, height: 360 };

describeInChromium("touch and gamepad in the web client", () => {
  const tabs = useTabs(() => ({ content: spitContent() }));
  const onPhone = async (viewport) =>
    tabs.start(await tabs.device({ viewport, hasTouch: true, isMobile: true }));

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

  test.each([UPRIGHT, SIDEWAYS])(
    "on a phone of $width × $height, nothing overlaps or runs off the screen",
    async (size) => {
      const page = await onPhone(size);
      const boxes = await page.locator(".party li, .tide, .hint, .play button").evaluateAll((all) =>
        all.map((each) => ({
          name: each.ariaLabel ?? each.textContent,
          ...each.getBoundingClientRect().toJSON(),
        })),
      );
      const overlap = (a, b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      expect(boxes.map(({ name }) => name)).toEqual(expect.arrayContaining(["Strike", "Bag", "Map", "Menu"]));
      expect(
        boxes.filter(
          (box) => box.left < 0 || box.top < 0 || box.right > size.width || box.bottom > size.height,
        ),
      ).toEqual([]);
      expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);

      for (const panel of ["Bag", "Map", "Menu"]) {
        await press(page, panel);
        expect(
          await page.locator("dialog .contents").evaluate((each) => each.scrollWidth - each.clientWidth),
        ).toBe(0);
        await press(page, "Close");
      }
    },
  );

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

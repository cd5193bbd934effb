import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { myName, useTabs } from "./tabs.ts";

describeInChromium("reloading the web client", () => {
  const tabs = useTabs();
  const { playerOn } = tabs;

  test("each tab of two profiles stays itself through reloads on a slow device", async () => {
    const device = await tabs.device();
    const first = await tabs.start(device);
    const second = await tabs.open(first.url(), device);
    await myName(second);
    const friend = await tabs.open(first.url());
    expect([await playerOn(first), await playerOn(second), await playerOn(friend)]).toEqual([
      "p1",
      "p2",
      "p3",
    ]);
    await first.close();

    for (const [page, id] of [
      [second, "p2"],
      [friend, "p3"],
    ]) {
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      // The page stands still just as it asks for its key, as one that is busy drawing does.
      await page.addInitScript(() => {
        const request = navigator.locks.request.bind(navigator.locks);
        navigator.locks.request = (...args) => {
          const granted = request(...args);
          for (const end = Date.now() + 1100; Date.now() < end; );
          return granted;
        };
      });
      // The second reload comes while the first is still joining.
      await page.reload();
      await page.reload();
      expect(await playerOn(page)).toBe(id);
      await page.close();
    }
  });
});

import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { crypt } from "../support/crypt.ts";
import { useTabs } from "./tabs.ts";

describeInChromium("a game with a radius of view in the web client", () => {
  const tabs = useTabs(() =>
    crypt(({ world, areas }) => {
      Object.assign(world, { start: { area: "field", x: 2.5, y: 2.5 }, visibility: 16 });
      const spawn = (x) => ({ kind: "spawn", type: "skeleton", at: [x, 2.5] });
      areas.field = { rows: Array(5).fill(".".repeat(60)), objects: { near: spawn(15.5), far: spawn(55.5) } };
    }),
  );

  test("the map says that it counts only those in sight", async () => {
    const page = await tabs.start();
    await page.keyboard.press("m");
    expect(await page.getByRole("list", { name: "Who is where" }).textContent()).toMatch(
      /Enemies 1 in sight/,
    );
  });
});

import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { useTabs } from "../web/tabs.ts";
import { startClasses } from "./support.ts";

const SHOOTING = {
  ticks: 100,
  map: Array(9).fill(".".repeat(20)),
  players: [{ id: "ada", class: "archer", at: [3, 4.5] }],
  script: [
    { tick: 1, who: "ada", do: "cast", ability: "volley", aim: [1, 0] },
    { tick: 70, who: "ada", do: "cast", ability: "arrow", aim: [1, 0], hold: true },
  ],
};

const becomes = (read) => expect.poll(read, { timeout: 60_000 });
const fact = (page, name) => page.locator(`[data-fact="${name}"] dd`).allTextContents();

describeInChromium("the studio, on a game with classes", () => {
  const tabs = useTabs(undefined, { start: () => startClasses(SHOOTING), draws: false });

  test("the viewer shows a player's class, cooldowns, charge and projectiles", async () => {
    const device = await tabs.device({ viewport: { width: 1280, height: 720 } });
    const page = await tabs.open("/studio#viewer?scenario=own.json", device);
    await page.getByRole("button", { name: /^ada players, archer/ }).click();
    const timeline = page.getByLabel("Timeline", { exact: true });

    await timeline.fill("25");
    await becomes(() => fact(page, "In flight")).toEqual(["volley × 5"]);
    expect(await fact(page, "Class")).toEqual(["archer"]);
    expect(await fact(page, "volley")).toEqual([expect.stringMatching(/^ready in /)]);

    await timeline.fill("90");
    await becomes(() => fact(page, "Phase")).toEqual(["charge of arrow"]);
    expect(await fact(page, "In flight")).toEqual([]);
  });
});

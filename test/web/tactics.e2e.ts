import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { spitContent } from "./spit.ts";
import { holding, press, sessionOf, shows, useTabs } from "./tabs.ts";

describeInChromium("pets and bosses in the web client", () => {
  const tabs = useTabs(() => ({
    content: spitContent({ "driftwood-cove": "warden" }, ({ enemies }) => {
      // Or it would not fit on the spit.
      enemies.warden.radius = 0.35;
    }),
  }));

  test("a pet is called, takes a stance and orders, and is dismissed", async () => {
    const page = await tabs.start();
    const { game } = await tabs.watch(sessionOf(page));
    await press(page, "Pet");
    await page.getByRole("button", { name: "Tortoise" }).click();
    await page.getByRole("button", { name: "Passive" }).click();
    await until(() => game.view.pets[0]?.stance === "passive");
    expect(game.view.pets).toMatchObject([{ type: "pet-defender", order: "follow" }]);
    const health = page.getByRole("dialog").getByLabel("Pet's health");
    expect(await health.evaluate(({ value }) => value)).toBe(1);
    await press(page, "Close");

    await page.keyboard.press("3");
    await page.getByRole("button", { name: "Stay", pressed: true }).waitFor();
    await press(page, "Attack");
    await shows(page, "There is no enemy in sight");

    await page.keyboard.press("p");
    await press(page, "Dismiss");
    await until(() => game.view.pets.length === 0);
  });

  test("a boss's name and phase are shown once its fight begins", async () => {
    const page = await tabs.start();
    const banner = page.getByRole("region", { name: "Boss" });
    expect(await banner.count()).toBe(0);
    expect(await holding(page, ["d"], () => banner.textContent())).toBe("The Warden ◆◇◇ guarded");
  });
});

import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { crypt } from "../support/crypt.ts";
import { until } from "../support/until.ts";
import { expectNoTideWords, readingDevice, walkTo } from "./crypt.ts";
import { holding, myName, party, press, sessionOf, shows, useTabs } from "./tabs.ts";

describeInChromium("the crypt, played in the web client", () => {
  // The player never dodges, so the skeletons are made feeble, and the lich deadly.
  const tabs = useTabs(() =>
    crypt(({ enemies, areas }) => {
      // Out of the way, since a skeleton that the trap kills pays nothing.
      areas.crypt.objects.spikes.at = [3.5, 1.5];
      enemies.skeleton.hp = 1;
      enemies.skeleton.attacks[0].damage = 1;
      enemies.lich.attacks[0].damage = 500;
    }),
  );

  test("through the portal and the ambush, with the key to the vault, and back after a wipe", async () => {
    const page = await tabs.start(await readingDevice(tabs));
    const host = await tabs.watch(sessionOf(page));
    const name = await myName(page);
    const body = () => host.player(name);
    const readout = page.getByRole("region", { name: "Game state" });

    await holding(page, ["d"], () =>
      host.saw("doorChanged", ({ door, open }) => door === "crypt.gate" && !open),
    );
    await page.getByRole("heading", { name: "The Crypt" }).waitFor();
    await readout.getByText("wave 1").waitFor();
    // From the edge of the zone, the farthest skeletons would not notice the player.
    await walkTo(page, body, { x: 13 });
    await holding(page, ["j"], () => host.saw("groupCleared"));
    // Three skeletons for each of the two players, at one gold each.
    await readout.getByText("gold 6").waitFor();

    await press(page, "Menu");
    await page.getByLabel("Command", { exact: true }).fill("shop.buy");
    await page.getByLabel("Fields, as JSON").fill('{"item": "potion"}');
    await press(page, "Send");
    const rules = page.getByRole("region", { name: "The game's rules" });
    await rules.getByText('shop.sold {"item":"potion"}').waitFor();
    await rules.getByText("gold 1").waitFor();
    await press(page, "Close");

    await walkTo(page, body, { y: 5.5 });
    await holding(page, ["d"], () => shows(page, "Vault needs Bone key"));
    await page.keyboard.press("f");
    await shows(page, "That door needs its key");
    await walkTo(page, body, { x: 17.5, y: 2.5 });
    await shows(page, "Picked up: Bone key");
    await walkTo(page, body, { y: 5.5 });
    await holding(page, ["d"], () => shows(page, "Unlock Vault with Bone key"));
    await page.keyboard.press("f");
    await host.saw("doorChanged", ({ door, open }) => door === "crypt.vault" && open);

    await holding(page, ["d"], () => until(() => body().x > 22));
    expect(await page.getByLabel("Boss's health").evaluate(({ value }) => value)).toBe(1);
    await shows(page, "You are dead");
    expect(await party(page).first().textContent()).toContain("Dead");
    host.game.leave();
    await shows(page, "The whole party has fallen");
    await shows(page, "A new run begins");
    await page.getByRole("heading", { name: "The Camp" }).waitFor();
    await expectNoTideWords(page, "The Lich", "+1 Bone key", "A new run begins");
  });
});

import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { spitContent } from "./spit.ts";
import { holding, myName, party, press, sessionOf, shows, useTabs } from "./tabs.ts";

describeInChromium("a fight in the web client", () => {
  const tabs = useTabs(() => ({
    content: spitContent(undefined, ({ enemies, combat }) => {
      enemies.rusher.attacks[0].damage = 35;
      combat.bleedOutMs = 120_000;
    }),
  }));

  test("two tabs are two players: one falls to a Rusher, and the other kills it and revives them", async () => {
    const device = await tabs.device({ permissions: ["clipboard-read", "clipboard-write"] });
    const first = await tabs.start(device);
    await press(first, "Copy the invite link");
    await shows(first, "Link copied");
    const second = await tabs.open(await first.evaluate(() => navigator.clipboard.readText()), device);
    await myName(second);
    const host = await tabs.watch(sessionOf(first));
    const [bait, hero] = host.game.view.players.map(({ id }) => id);
    const body = (id) => host.game.view.players.find((player) => player.id === id);
    expect(host.game.view.players).toHaveLength(3);

    // The second waits on the pier, out of the Rusher's sight: with nobody ashore to help, a fall is a death.
    await until(async () => {
      await second.keyboard.press("d", { delay: 60 });
      return body(hero).dock === 0;
    });
    await holding(first, ["d"], () =>
      host.saw("playerState", ({ player, state }) => player === bait && state === "downed"),
    );
    await shows(first, "You are down");
    await party(second)
      .filter({ hasText: /Down \d+/ })
      .waitFor();

    const kill = await holding(second, ["d", "j"], () => host.saw("swingLanded", ({ lethal }) => lethal));
    expect(kill).toMatchObject({ attacker: hero, damage: 14 });
    const revived = await holding(second, ["d", "e"], () => host.saw("revived"));
    expect(revived).toMatchObject({ player: bait, hp: 40 });
    await party(first).first().getByText("40", { exact: true }).waitFor();
  });

  test("the mouse strikes towards the cursor, and the space bar dashes", async () => {
    const page = await tabs.start();
    const host = await tabs.watch(sessionOf(page));
    const name = await myName(page);
    const from = host.player(name).x;

    await page.mouse.move(250, 210);
    await page.mouse.down();
    await host.saw("playerState", ({ state }) => state === "windup");
    await page.mouse.up();
    await until(() => Math.cos(host.player(name).facing) < -0.99);

    await holding(page, ["Space"], () => host.saw("playerState", ({ state }) => state === "dashing"));
    await until(() => host.player(name).x < from - 2.9);
  });

  test("a bot that is added fights, and leaves when it is dismissed", async () => {
    const page = await tabs.start();
    const host = await tabs.watch(sessionOf(page));
    await press(page, "Menu");
    await press(page, "Add a bot");
    const bot = await until(() => host.player("Bot 1"));
    await host.saw("swingLanded", ({ attacker }) => attacker === bot.id);

    await press(page, "Dismiss Bot 1");
    await until(() => !host.player("Bot 1"));
  });
});

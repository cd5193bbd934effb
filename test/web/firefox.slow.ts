import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/client/index.ts";
import { ownServer } from "../ops/support.ts";
import { describeInFirefox, launchFirefox } from "../support/firefox.ts";
import { until } from "../support/until.ts";
import { spitContent } from "./spit.ts";
import { holding, refreshSlowly, sessionOf } from "./tabs.ts";

describeInFirefox("the web client in Firefox", () => {
  test("two tabs join as two players, one fights and gathers, and each reloads as itself", async () => {
    const sink = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => sink.close());
    await once(sink, "listening");
    const content = spitContent(undefined, ({ enemies }) => {
      enemies.rusher.attacks[0].damage = 1;
    });
    const [server, browser] = await Promise.all([
      ownServer({ web: true, content }),
      launchFirefox(sink.address().port),
    ]);
    onTestFinished(() => browser.close());

    const errors = [];
    const open = async (url) => {
      const page = await browser.newPage({ type: "window" });
      page.setDefaultTimeout(90_000);
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await page.evaluateOnNewDocument(refreshSlowly);
      await page.goto(url);
      return page;
    };
    const textOf = async (page, selector) =>
      (await page.waitForSelector(selector)).evaluate(({ textContent }) => textContent);
    const myName = (page) => textOf(page, '[aria-label="Party"] bdi');
    const carried = async (page) => Number(await textOf(page, '[aria-label="Bag"]'));

    const first = await open(server.url);
    await (await first.waitForSelector("button.start")).click();
    await myName(first);
    const second = await open(first.url());
    const names = [await myName(first), await myName(second)];
    const watcher = await join({ url: server.url, sessionId: sessionOf(first), name: "Watcher" });
    onTestFinished(() => watcher.leave());
    expect(watcher.view.players.map(({ name }) => name)).toEqual([...names, "Watcher"]);

    const kills = [];
    watcher.on("swingLanded", (hit) => hit.lethal && kills.push(hit.attacker));
    await holding(second, ["d", "j"], () =>
      until(async () => kills.length > 0 && (await carried(second)) > 0),
    );
    expect(kills).toEqual(["p2"]);

    await first.reload();
    expect([await myName(first), await carried(first)]).toEqual([names[0], 0]);
    await first.close();
    await second.reload();
    expect(await myName(second)).toBe(names[1]);
    expect(await carried(second)).toBeGreaterThan(0);
    const { players } = await server.status(watcher.sessionId);
    expect(players.filter(({ connected }) => connected).map(({ id }) => id)).toEqual(["p2", "p3"]);
    expect(errors).toEqual([]);
  }, 300_000);
});

import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { change } from "../ops/support.ts";
import { describeInChromium } from "../support/browser.ts";
import { startProxy } from "../support/proxy.ts";
import { until } from "../support/until.ts";
import { myName, party, press, pressAndConfirm, refusalOn, sessionOf, shows, useTabs } from "./tabs.ts";

describeInChromium("who a player is in the web client", () => {
  const tabs = useTabs(undefined, { draws: false });

  const { playerOn } = tabs;

  async function ownLinkOn(page) {
    await press(page, "Menu");
    return page.getByLabel("Your own link").inputValue();
  }

  test("a reload does not wait for the page before it to let go, and a copy of a tab is another player", async () => {
    const device = await tabs.device();
    const page = await tabs.start(device);
    // Stands in for a page that is slow to be torn down.
    const laggard = await tabs.open("/icon.svg", device);
    await laggard.evaluate(async () => {
      const [{ name }] = (await navigator.locks.query()).held;
      await new Promise((held) =>
        navigator.locks.request(name, { steal: true }, () => new Promise(held)).catch(held),
      );
    });
    await page.reload();
    expect(await playerOn(page)).toBe("p1");

    // A window that a page opens gets a copy of its session storage, as a duplicated tab does.
    const [copy] = await Promise.all([
      device.waitForEvent("page"),
      page.evaluate(() => void open(location.href)),
    ]);
    expect(await playerOn(copy)).toBe("p2");
    expect(await playerOn(page)).toBe("p1");
  });

  test("a key that came from another device outlasts forgetting, deleting and importing its world", async () => {
    const desk = await tabs.start();
    const phone = await tabs.open(desk.url());
    expect(await playerOn(phone)).toBe("p2");
    const link = await ownLinkOn(desk);
    await phone.goto("/");
    await phone.goto(link);
    expect(await playerOn(phone)).toBe("p1");
    expect(await refusalOn(desk)).toBe("You are playing elsewhere");
    expect(phone.url()).toBe(desk.url());

    await press(phone, "Menu");
    const [download] = await Promise.all([phone.waitForEvent("download"), press(phone, "Export")]);
    await phone.goto("/");
    await shows(phone, "Yours");
    await pressAndConfirm(
      phone,
      await phone.getByRole("button", { name: /^Forget/ }).getAttribute("aria-label"),
    );
    await phone.goto(desk.url());
    expect(await playerOn(phone)).toBe("p1");

    await phone.goto("/");
    await phone.goto(link);
    await press(phone, "Menu");
    await pressAndConfirm(phone, "Delete");
    expect(await refusalOn(phone)).toBe("This world is gone");
    await desk.goto("/");
    await desk.getByRole("link", { name: "Deleted" }).waitFor();
    expect(await desk.getByText("Yours").count()).toBe(0);

    // The world that it has played last is one where it was its own first player, who is p2 in the export.
    await (await tabs.start(phone.context())).close();
    await phone.goto("/");
    // As Notepad saves it.
    const buffer = Buffer.from(`\ufeff${readFileSync(await download.path(), "utf8")}`, "utf16le");
    await phone
      .getByLabel("Import a world")
      .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
    expect(await playerOn(phone)).toBe("p1");
  });

  test("an owner who removes their own other tab is not locked out", async () => {
    const device = await tabs.device();
    const first = await tabs.start(device);
    const name = await myName(first);
    const second = await tabs.open(first.url(), device);
    await press(second, "Menu");
    await pressAndConfirm(second, `Remove ${name}`);
    expect(await refusalOn(first)).toBe("You were removed");
    await second.close();

    expect(await playerOn(await tabs.open(first.url(), device))).toBe("p2");
    await press(first, "Let me back in");
    expect(await playerOn(first)).toBe("p1");
  });

  test("a name is taken only when it is sent, and the bots stay", async () => {
    const page = await tabs.start();
    const before = await myName(page);
    await press(page, "Menu");
    await page.getByLabel("Your name").fill("Abandoned");
    await page.keyboard.press("Escape");
    await page.reload();
    expect(await myName(page)).toBe(before);

    await press(page, "Add a bot");
    await party(page).getByText("Bot 1").waitFor();
    await press(page, "Menu");
    await page.getByLabel("Your name").fill("Ada");
    await press(page, "Rename");
    const seated = async () => (await tabs.server.status(sessionOf(page))).players;
    await until(async () => (await seated())[0]?.name === "Ada");
    expect(await seated()).toMatchObject([{ id: "p1" }, { name: "Bot 1", connected: true }]);
    await page.reload();
    expect(await myName(page)).toBe("Ada");
  });

  test("on plain HTTP and under a prefix, a player starts, invites, adds a bot, reloads and leaves", async () => {
    const proxy = await startProxy(new URL(tabs.server.url).port, { prefix: "/games/tide" });
    onTestFinished(proxy.stop);
    const home = `${proxy.url.replace("127.0.0.1", "plain.test")}/`;
    const page = await tabs.open(home);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await press(page, "Start a game");
    await press(page, "Add a bot");
    await party(page).getByText("Bot 1").waitFor();
    await page.reload();
    await press(page, "Menu");
    const invite = await until(() => page.getByLabel("Invite link", { exact: true }).inputValue());
    expect(invite).toBe(`${home}?session=${sessionOf(page)}`);
    const { players } = await tabs.server.status(sessionOf(page));
    expect(players.filter(({ connected }) => connected)).toMatchObject([{ id: "p1" }]);
    await page.getByRole("link", { name: "Leave" }).click();
    await shows(page, "Yours");
    expect(page.url()).toBe(home);
  });

  test("a browser that played under 0.1.0 is still its player, and again by quick join", async () => {
    const session = await tabs.server.create();
    const { sessionId, inviteUrl } = session;
    const keys = [];
    for (const name of ["First tab", "Second tab"]) {
      const { game } = await tabs.watch(sessionId, name);
      keys.push(game.playerKey);
      game.leave();
    }
    const page = await tabs.open("/icon.svg");
    const worlds = [{ sessionId, playedAtMs: 1, keys }];
    await page.evaluate((worlds) => {
      localStorage.setItem("tidehost.keys", JSON.stringify([crypto.randomUUID()]));
      localStorage.setItem("tidehost.worlds", JSON.stringify(worlds));
      sessionStorage.setItem("tidehost.tabKey", JSON.stringify(worlds[0].keys[1]));
    }, worlds);
    // As a session does that is still running on 0.1.0.
    const error = { code: "unavailable", message: "The host could not answer." };
    await page.route("**/knock", (route) => route.fulfill({ status: 503, json: { error } }));
    await page.goto(inviteUrl);
    expect(await playerOn(page)).toBe("p2");

    await change(tabs.server, session, { public: true });
    await page.goto("/");
    await page.getByText("More options").click();
    await page.getByLabel("Tide").selectOption("standard");
    await press(page, "Quick join");
    expect(await playerOn(page)).toBe("p1");
  });
});

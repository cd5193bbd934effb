import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { holding, myName, party, press, refusalOn, sessionOf, shows, useTabs } from "./tabs.ts";

describeInChromium("joining in the web client", () => {
  const tabs = useTabs();
  const seated = async (page) =>
    (await tabs.server.status(sessionOf(page))).players.filter((each) => each.connected);

  test("the page is served with a policy that allows no inline code", async () => {
    const policy = (await fetch(tabs.server.url)).headers.get("content-security-policy");
    expect(policy).toContain("'self'");
    expect(policy).not.toContain("unsafe");
  });

  test("a reload comes back as the same player, even when an earlier tab's is free", async () => {
    const device = await tabs.device();
    const first = await tabs.start(device);
    const second = await tabs.open(first.url(), device);
    await myName(second);
    const [, before] = await seated(second);
    await first.close();
    await until(async () => (await seated(second)).length === 1);

    await second.reload();
    await myName(second);
    expect(await seated(second)).toEqual([before]);
  });

  test("a full world says so, and lets the player in once a seat is free", async () => {
    const { sessionId, inviteUrl } = await tabs.server.create({ maxPlayers: 1 });
    const { game } = await tabs.watch(sessionId);
    const page = await tabs.open(inviteUrl);
    expect(await refusalOn(page)).toBe("No room aboard");

    game.leave();
    await until(async () => (await seated(page)).length === 0);
    await press(page, "Join again");
    await myName(page);
  });

  test("a link to no world says so, and leads back to the first page", async () => {
    const page = await tabs.open("/?session=nowhere");
    expect(await refusalOn(page)).toBe("No such world");
    await page.getByRole("link", { name: "Back to the start" }).click();
    await shows(page, "Start a game");
  });

  test("a name that looks like HTML stays text", async () => {
    const name = "<img src=x onerror=alert()><b>海";
    const page = await tabs.start();
    await press(page, "Menu");
    await page.getByLabel("Your name").fill(name);
    await press(page, "Rename");
    await party(page).getByText(name).waitFor();

    const guest = await tabs.open(page.url());
    await press(guest, "Menu");
    await guest.getByRole("list", { name: "Players" }).getByText(name, { exact: true }).waitFor();
    expect(await guest.locator("img, bdi *").count()).toBe(0);
  });

  test("another device continues as the same player, and then lists the world as its own", async () => {
    const page = await tabs.start();
    const [{ id }] = await seated(page);
    await press(page, "Menu");
    await page.getByLabel("Your name").fill("Ada");
    await press(page, "Rename");
    await party(page).getByText("Ada").waitFor();
    await press(page, "Menu");
    const other = await tabs.open(await page.getByLabel("Your own link").inputValue());
    await myName(other);
    expect(await refusalOn(page)).toBe("You are playing elsewhere");
    expect(other.url()).toBe(page.url());

    await other.goto("/");
    await other.getByRole("region", { name: "My worlds" }).getByRole("link", { name: "Yours" }).click();
    await myName(other);
    expect(await seated(other)).toMatchObject([{ id, name: "Ada" }]);
  });

  test("two quick joins meet in one world", async () => {
    const device = await tabs.device();
    const quickJoin = async () => {
      const page = await tabs.open("/", device);
      await page.getByText("More options").click();
      await press(page, "Quick join");
      await myName(page);
      return page;
    };
    const [first, second] = [await quickJoin(), await quickJoin()];
    expect(sessionOf(second)).toBe(sessionOf(first));
    await until(async () => (await seated(first)).length === 2);
  });
});

describeInChromium("an idle player in the web client", () => {
  const tabs = useTabs(() => ({ vars: { IDLE_MINUTES: "0.05" } }));

  test("is told, takes their bot with them, and comes back by moving", async () => {
    const page = await tabs.start();
    const seated = async () =>
      (await tabs.server.status(sessionOf(page))).players.filter((each) => each.connected);
    await holding(page, ["j"], async () => {
      await press(page, "Add a bot");
      await party(page).getByText("Bot 1").waitFor();
    });
    await shows(page, "You were idle");
    await until(async () => (await seated()).length === 0);

    await page.keyboard.press("a");
    await until(async () => (await seated()).length === 1);
  });
});

import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { holding, myName, party, press, refusalOn, sessionOf, shows, useTabs } from "./tabs.ts";

describeInChromium("joining in the web client", () => {
  const tabs = useTabs(undefined, { draws: false });
  const seated = async (page) =>
    (await tabs.server.status(sessionOf(page))).players.filter((each) => each.connected);

  test("the page is served with a policy that allows no inline code", async () => {
    const policy = (await fetch(tabs.server.url)).headers.get("content-security-policy");
    expect(policy).toContain("'self'");
    expect(policy).not.toContain("unsafe");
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

  test("a damaged link and a bad number of seats are explained in a player's words", async () => {
    const { inviteUrl } = await tabs.server.create();
    const page = await tabs.open(`${inviteUrl}#key=cut-short`);
    await shows(page, "This link is damaged");
    expect(await page.getByText("playerKey").isVisible()).toBe(false);

    await page.goto("/");
    await page.getByText("More options").click();
    await page.getByLabel("Seats").fill("20");
    await page.getByText("More options").click();
    await press(page, "Start a game");
    await shows(page, "A world has from 1 to 16 seats.");
    await page.getByLabel("Seats").fill("16");
    await page.getByLabel("Your name").fill("\u200b\u0007");
    const creates = [];
    page.on("request", (request) => request.url().endsWith("/v1/sessions") && creates.push(request));
    await page.getByRole("button", { name: "Start a game" }).dblclick();
    expect(await myName(page)).toMatch(/^\w+ \w+$/);
    expect((await tabs.server.status(sessionOf(page))).maxPlayers).toBe(16);
    expect(creates).toHaveLength(1);
  });

  test("two quick joins meet in one world, at the pace that they chose", async () => {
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
    const [listing] = (await tabs.server.call("GET", "/v1/sessions")).body.sessions;
    expect(listing.pace).toBe("quick");
  });
});

describeInChromium("an idle player in the web client", () => {
  const tabs = useTabs(() => ({ vars: { IDLE_MINUTES: "0.05" } }));

  test("is told, takes their bot with them, is themselves in a new tab, and comes back by moving", async () => {
    const page = await tabs.start();
    const seated = async () =>
      (await tabs.server.status(sessionOf(page))).players.filter((each) => each.connected);
    await holding(page, ["j"], async () => {
      await press(page, "Add a bot");
      await party(page).getByText("Bot 1").waitFor();
    });
    await shows(page, "You were idle");
    await until(async () => (await seated()).length === 0);

    const newTab = await tabs.open(page.url(), page.context());
    expect(await myName(newTab)).toBe(await myName(page));
    await newTab.close();
    await until(async () => (await seated()).length === 0);

    await page.keyboard.press("a");
    await until(async () => (await seated()).length === 1);
  });
});

import { expect, test } from "vitest";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { myName, press, refusalOn, sessionOf, shows, useTabs } from "./tabs.ts";

describeInChromium("the owner's controls in the web client", () => {
  const tabs = useTabs();
  const inviteOn = (page) => page.getByLabel("Invite link", { exact: true }).inputValue();

  async function openMenu() {
    const owner = await tabs.start();
    await press(owner, "Menu");
    return owner;
  }

  async function turnOn(page, name) {
    await page.getByRole("checkbox", { name }).click();
    await page.getByRole("checkbox", { name, checked: true }).waitFor();
  }

  async function changedInvite(page, change) {
    const before = await inviteOn(page);
    await change();
    await until(async () => (await inviteOn(page)) !== before);
    return inviteOn(page);
  }

  test("only the newest invite code lets a newcomer in, and a guest gets no controls", async () => {
    const owner = await openMenu();
    const open = await inviteOn(owner);
    const old = await changedInvite(owner, () => turnOn(owner, "Require an invite code"));
    const newest = await changedInvite(owner, () => press(owner, "New code"));

    const guest = await tabs.open(open);
    expect(await refusalOn(guest)).toBe("This invite does not work");
    await guest.goto(old);
    expect(await refusalOn(guest)).toBe("This invite does not work");
    await guest.goto(newest);
    await press(guest, "Menu");
    expect(await inviteOn(guest)).toBe(newest);
    expect(await guest.getByRole("button", { name: /Remove|Delete|New code/ }).count()).toBe(0);
  });

  test("a lock stops newcomers only", async () => {
    const owner = await openMenu();
    await turnOn(owner, "Lock out newcomers");
    expect(await refusalOn(await tabs.open(owner.url()))).toBe("This world is locked");
    await owner.reload();
    await myName(owner);
  });

  test("a removed player is told, and stays out", async () => {
    const owner = await openMenu();
    const guest = await tabs.open(owner.url());
    await press(owner, `Remove ${await myName(guest)}`);
    expect(await refusalOn(guest)).toBe("You were removed");
    await guest.reload();
    expect(await refusalOn(guest)).toBe("You were removed");
  });

  test("a world that was exported and deleted can be imported", async () => {
    const owner = await openMenu();
    const sessionId = sessionOf(owner);
    const [download] = await Promise.all([owner.waitForEvent("download"), press(owner, "Export")]);
    await press(owner, "Delete");
    expect(await refusalOn(owner)).toBe("This world is gone");
    expect((await tabs.server.call("GET", `/v1/sessions/${sessionId}`)).status).toBe(404);

    await owner.goto("/");
    await owner.getByLabel("Import a world").setInputFiles(await download.path());
    await myName(owner);
    expect(sessionOf(owner)).not.toBe(sessionId);
  });

  test("a file that is no export is refused by name", async () => {
    const page = await tabs.open("/");
    const file = { name: "notes.json", mimeType: "application/json", buffer: Buffer.from("shopping") };
    await page.getByLabel("Import a world").setInputFiles(file);
    await shows(page, "notes.json is not JSON");
  });
});

import { expect, test } from "vitest";
import { asOperator } from "../ops/support.ts";
import { describeInChromium } from "../support/browser.ts";
import { until } from "../support/until.ts";
import { myName, press, pressAndConfirm, refusalOn, sessionOf, shows, useTabs } from "./tabs.ts";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

describeInChromium("the owner's controls in the web client", () => {
  const tabs = useTabs(undefined, { draws: false });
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

  const inviteFrom = async (page) => {
    await page.evaluate(() => navigator.clipboard.writeText("nothing"));
    await press(page, "Copy the invite link");
  };
  const clipboardOn = (page) => page.evaluate(() => navigator.clipboard.readText());

  test("only the newest invite code lets a newcomer in, and no other is ever handed out", async () => {
    const owner = await openMenu();
    await until(() => inviteOn(owner));
    const open = await inviteOn(owner);
    await turnOn(owner, "Let strangers quick join");
    const old = await changedInvite(owner, () => turnOn(owner, "Require an invite code"));
    const strangers = owner.getByRole("checkbox", { name: "Off while a code is required" });
    expect([await strangers.isChecked(), await strangers.isDisabled()]).toEqual([false, true]);

    const guest = await tabs.open(open, await tabs.device(CLIPBOARD));
    expect(await refusalOn(guest)).toBe("This invite does not work");
    await guest.goto(old);
    await myName(guest);
    const newest = await changedInvite(owner, () => pressAndConfirm(owner, "Make a new code"));
    expect(await refusalOn(await tabs.open(old))).toBe("This invite does not work");
    await inviteFrom(guest);
    await shows(guest, "This world needs a new invite code");
    expect(await clipboardOn(guest)).toBe("nothing");

    for (const link of [newest, old]) {
      await guest.goto(link);
      await myName(guest);
    }
    await inviteFrom(guest);
    await shows(guest, "Link copied");
    expect(await clipboardOn(guest)).toBe(newest);
    await press(guest, "Menu");
    expect(await guest.getByRole("button", { name: /Remove|Delete|new code/ }).count()).toBe(0);

    await owner.goto(old);
    await myName(owner);
    expect(owner.url()).toBe(newest);
  });

  test("a lock stops newcomers, but neither members nor their bots, even after a bot is removed", async () => {
    const owner = await openMenu();
    const member = await tabs.open(owner.url());
    await press(member, "Menu");
    await turnOn(owner, "Lock out newcomers");
    await shows(owner, "Unlock it to invite anyone");
    expect(await refusalOn(await tabs.open(owner.url()))).toBe("This world is locked");

    const bots = async () => {
      const path = `/v1/sessions/${sessionOf(owner)}/players`;
      return (await tabs.server.call("GET", path, asOperator)).body.players.slice(2);
    };
    await member.getByRole("button", { name: "Add a bot" }).dblclick();
    await pressAndConfirm(owner, "Remove Bot 1");
    await member.getByRole("button", { name: "Dismiss Bot 1" }).waitFor({ state: "detached" });
    await press(member, "Add a bot");
    await member.getByRole("button", { name: "Dismiss Bot 1" }).waitFor();
    expect(await bots()).toMatchObject([{ removed: true }, { name: "Bot 1", connected: true }]);
  });

  test("a player who has left can be removed, stays out, and can be let back in", async () => {
    const owner = await openMenu();
    const guest = await tabs.open(owner.url());
    const name = await myName(guest);
    await guest.goto("/");
    await owner.getByRole("list", { name: "Played before" }).getByText(name).waitFor();
    await pressAndConfirm(owner, `Remove ${name}`);
    await shows(owner, "Removed");

    await guest.goto(owner.url());
    expect(await refusalOn(guest)).toBe("You were removed");
    expect(await guest.getByRole("button").count()).toBe(0);
    await press(owner, `Let ${name} back in`);
    await owner.getByRole("button", { name: `Remove ${name}` }).waitFor();
    await guest.reload();
    expect(await myName(guest)).toBe(name);
  });

  test("a double press removes nobody, voids no link, and deletes or forgets nothing", async () => {
    const owner = await openMenu();
    const sessionId = sessionOf(owner);
    await tabs.watch(sessionId);
    const changes = [];
    owner.on("request", (request) => {
      if (request.method() === "DELETE" || request.postData()?.includes('"invite":true'))
        changes.push(request.method());
    });
    await owner.getByRole("checkbox", { name: "Require an invite code" }).dblclick();
    const askTwice = async (name) => {
      await owner.getByRole("button", { name }).dblclick();
      await owner.getByRole("alertdialog").getByRole("button", { name: "Cancel" }).click();
    };
    for (const name of ["Make a new code", "Remove Watcher", "Delete"]) await askTwice(name);
    expect(changes).toEqual(["PATCH"]);
    expect(await tabs.server.status(sessionId)).toMatchObject({
      inviteRequired: true,
      players: { length: 2 },
    });

    await owner.goto("/");
    await askTwice("Forget");
    await shows(owner, "Yours");
  });

  test("an owner whose token is voided goes on as a guest, who can invite", async () => {
    const page = await tabs.start(await tabs.device(CLIPBOARD));
    await tabs.server.call("POST", `/v1/sessions/${sessionOf(page)}/owner-token`, asOperator);
    await inviteFrom(page);
    await shows(page, "Link copied");
    await press(page, "Menu");
    expect(await page.getByRole("button", { name: "Delete" }).count()).toBe(0);
  });

  test("a file that is no export is refused as an import, in a player's words", async () => {
    const page = await (await tabs.device()).newPage();
    for (const [text, words] of [
      ["shopping", "notes.json is not JSON"],
      ['{"format":"tidehost-replay"}', "notes.json is a replay"],
      ['{"format":"tidehost-world","version":1}', "This file is damaged"],
      ['{"format":"tidehost-world","version":99}', "saved by a newer version"],
    ]) {
      await page.goto("/");
      const file = { name: "notes.json", mimeType: "application/json", buffer: Buffer.from(text) };
      await page.getByLabel("Import a world").setInputFiles(file);
      expect(await refusalOn(page)).toBe("Could not import");
      const said = await page.getByRole("alert").innerText();
      expect(said).toContain(words);
      expect(said).not.toContain("Invalid input");
    }
  });
});

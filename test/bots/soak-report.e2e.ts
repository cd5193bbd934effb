import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { describeInChromium, launchChromium } from "../support/browser.ts";
import { tidehost } from "../support/cli.ts";
import { scratch } from "../support/command.ts";
import { DUEL } from "./support.ts";

describeInChromium("the report", () => {
  test("draws curves, causes and deaths with nothing but its own file, and keeps text as text", async () => {
    const report = join(scratch(), "new folder", "soak.html");
    const name = "</title><img src=x><b>&amp;";
    const scenario = join(scratch({ "duel.json": DUEL }), "duel.json");
    const rival = ["--against", "radial", "--against-set", `enemies.charger.name=${name}`];
    const runs = ["--scenario", scenario, "--runs", "5", "--threads", "1"];
    expect((await tidehost(["soak", ...runs, ...rival, "--report", report])).status).toBe(0);

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ offline: true });
    const requested = [];
    page.on("request", (request) => requested.push(request.url()));
    await page.goto(pathToFileURL(report).href);

    expect(requested).toEqual([pathToFileURL(report).href]);
    expect(await page.locator("h1").textContent()).toContain(name);
    expect(await page.locator("img, b, script").count()).toBe(0);
    expect(await page.locator(".curve").count()).toBe(2);
    expect(await page.locator(".bar span").getAttribute("title")).toBe("charger: 5");
    expect(await page.locator(".map circle").count()).toBe(5);
  });
});

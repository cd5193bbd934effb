import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { join } from "../../src/client/index.ts";
import { launchChromium } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

/** A machine with no GPU draws every pixel itself, so the screen is small, coarse and slow to refresh. */
const SCREEN = { viewport: { width: 720, height: 420 }, deviceScaleFactor: 0.25, reducedMotion: "reduce" };

export function refreshSlowly() {
  window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 125);
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}

function drawNothing() {
  window.requestAnimationFrame = () => 0;
  for (const call of [
    "clearRect",
    "clip",
    "drawImage",
    "fill",
    "fillRect",
    "fillText",
    "stroke",
    "strokeText",
  ]) {
    CanvasRenderingContext2D.prototype[call] = () => {};
  }
}

/** Chromium logs each refused request, and each that finds the host down. Tests cause both on purpose. */
const NETWORK_NOISE = /^Failed to load resource: (net::|.* status of (4\d\d|503))|^WebSocket connection/;

/**
 * Gives a suite a server and a browser. Any test fails if one of its pages throws, logs an error or
 * breaks the content security policy. Drawing is most of a page's cost, so a suite that only uses menus
 * turns `draws` off.
 */
export function useTabs(serverOptions = () => ({}), { start = startServer, draws = true } = {}) {
  let errors = [];
  let cleanUps = [];
  const tabs = {
    browser: undefined,
    server: undefined,

    /** A browser profile of its own, with nothing stored. */
    async device(options = {}) {
      const context = await tabs.browser.newContext({ ...SCREEN, baseURL: tabs.server.url, ...options });
      cleanUps.push(() => context.close());
      await context.addInitScript(draws ? refreshSlowly : drawNothing);
      context.setDefaultTimeout(60_000);
      context.on("weberror", (thrown) => errors.push(thrown.error().stack));
      context.on("console", (message) => {
        if (message.type() === "error" && !NETWORK_NOISE.test(message.text())) errors.push(message.text());
      });
      return context;
    },

    async open(path, device) {
      const page = await (device ?? (await tabs.device())).newPage();
      await page.goto(path);
      return page;
    },

    /** Presses the first page's button. */
    async start(device) {
      const page = await tabs.open("/", device);
      await press(page, "Start a game");
      await myName(page);
      return page;
    },

    /** The id of the player that a page is connected as. */
    async playerOn(page) {
      await myName(page);
      const { key } = await page.evaluate(() => JSON.parse(sessionStorage.getItem("tidehost.tab")));
      const path = `/v1/sessions/${sessionOf(page)}/knock`;
      const [player] = (await tabs.server.call("POST", path, { body: { playerKeys: [key] } })).body.players;
      expect(player.connected).toBe(true);
      return player.id;
    },

    /** A player who stands at home, and tells the test what the host says. */
    async watch(sessionId, name = "Watcher") {
      const game = await join({ url: tabs.server.url, sessionId, name });
      cleanUps.push(() => game.leave());
      const events = [];
      game.on("event", (event) => events.push(event));
      return {
        game,
        player: (wanted) => game.view.players.find((player) => player.name === wanted),
        saw: (name, test = (_event) => true) =>
          until(() => events.find((event) => event.event === name && test(event))),
      };
    },
  };

  beforeAll(async () => {
    [tabs.browser, tabs.server] = await Promise.all([
      launchChromium(),
      start({ web: true, limits: { emptyRunSecs: 5 }, ...serverOptions() }),
    ]);
  });
  afterEach(async () => {
    const seen = errors;
    await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
    errors = [];
    cleanUps = [];
    expect(seen).toEqual([]);
  });
  afterAll(() => Promise.all([tabs.browser?.close(), tabs.server?.stop()]));
  return tabs;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** Presses a button that asks first, and says yes. */
export async function pressAndConfirm(page, name) {
  await press(page, name);
  await page
    .getByRole("alertdialog")
    .getByRole("button", { name: /^Yes, / })
    .click();
}
export const party = (page) => page.getByRole("list", { name: "Party" }).getByRole("listitem");
export const sessionOf = (page) => new URL(page.url()).searchParams.get("session");
export const shows = (page, text) => page.getByText(text).first().waitFor();

/** Waits until the page is in the game. */
export const myName = (page) => party(page).first().locator("bdi").textContent();

export async function refusalOn(page) {
  return page.getByRole("alert").getByRole("heading").textContent();
}

/** Holds keys down while `wait` runs. */
export async function holding(page, keys, wait) {
  for (const key of keys) await page.keyboard.down(key);
  const result = await wait();
  for (const key of keys) await page.keyboard.up(key);
  return result;
}

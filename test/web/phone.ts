import { randomUUID } from "node:crypto";
import { importSession, join, ownerControls } from "../../src/client/index.ts";
import { until } from "../support/until.ts";
import { myName } from "./tabs.ts";

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** Opens a page as a player who already owns `kit`, by importing a world that says so. */
export async function openWithKit(tabs, device, kit) {
  const { url } = tabs.server;
  const created = await tabs.server.create();
  const playerKey = randomUUID();
  (await join({ url, sessionId: created.sessionId, name: "Ada", playerKey })).leave();
  const world = await ownerControls(url, created).exportWorld();
  Object.assign(world.players[0].kit, kit);
  const { sessionId } = await importSession(url, world);
  const page = await tabs.open(`/?session=${sessionId}#key=${playerKey}&name=Ada`, device);
  await myName(page);
  return page;
}

/** Scrolls to an element, and says where it then is. */
export function centreOf(locator) {
  return locator.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

/**
 * Real touches, several at a time. Each carries the time at which it is meant to be made, so the gap in a
 * double tap is the same however busy the machine is.
 */
export async function fingersOn(page) {
  const screen = await page.context().newCDPSession(page);
  const down = new Map();
  let atMs = 0;
  let tapped = { x: 0, y: 0 };
  const send = (type, touchPoints, afterMs) => {
    atMs = afterMs === undefined ? Math.max(atMs, Date.now()) : atMs + afterMs;
    return screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: atMs / 1000 });
  };
  const fingers = {
    put(id, at, afterMs) {
      const type = down.has(id) ? "touchMove" : "touchStart";
      down.set(id, { id, ...at });
      return send(type, [...down.values()], afterMs);
    },
    lift(id, afterMs) {
      const finger = down.get(id);
      down.delete(id);
      return send("touchEnd", [finger], afterMs);
    },
    async tap(locator, times = 1) {
      const at = await centreOf(locator);
      // Or the page would take this for more of the last tap.
      if (Math.hypot(at.x - tapped.x, at.y - tapped.y) < 40) await until(() => Date.now() > atMs + 500);
      tapped = at;
      // Sent together, or on a busy machine a tap could last long enough to be a long press.
      const taps = Array.from({ length: times }, (_, tap) => [
        fingers.put(9, at, tap === 0 ? undefined : 120),
        fingers.lift(9, 30),
      ]);
      await Promise.all(taps.flat());
    },
  };
  return fingers;
}

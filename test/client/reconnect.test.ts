import { expect, test } from "vitest";
import { onFakeClock } from "./support.ts";

const NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"];

/** Drops everyone at once, for a while. Returns each client's waits before its tries to come back. */
async function waitsInOutage(stage, ms) {
  const droppedAtMs = performance.now();
  stage.knocks.length = 0;
  stage.isReachable = false;
  stage.dropAll();
  await stage.pass(ms);
  stage.isReachable = true;
  return NAMES.map((name) => {
    const times = stage.knocks.filter((knock) => knock.name === name).map(({ atMs }) => atMs);
    return times.map((atMs, index) => atMs - (times[index - 1] ?? droppedAtMs));
  });
}

async function party() {
  const stage = onFakeClock();
  const games = [];
  for (const name of NAMES) games.push(await stage.join(name));
  return { stage, games };
}

test("retries wait 0.1 s, doubling up to 1 s, each cut by up to half, and start afresh after a success", async () => {
  const { stage, games } = await party();
  for (let outage = 0; outage < 2; outage++) {
    for (const waits of await waitsInOutage(stage, 6000)) {
      expect(waits.length).toBeGreaterThanOrEqual(8);
      for (const [index, ms] of waits.entries()) {
        const fullMs = Math.min(1000, 100 * 2 ** index);
        expect(ms).toBeGreaterThanOrEqual(fullMs / 2);
        expect(ms).toBeLessThanOrEqual(fullMs);
      }
    }
    await stage.until(() => games.every(({ status }) => status === "connected"), 1100);
  }
});

test("clients that are dropped together come back apart, over all of that half", async () => {
  const { stage } = await party();
  const waits = await waitsInOutage(stage, 12_000);
  expect(new Set(waits.map((each) => each.slice(0, 4).join())).size).toBe(NAMES.length);
  const longest = waits.flatMap((each) => each.slice(4));
  expect(new Set(longest.map((ms) => Math.floor(ms / 100)))).toEqual(new Set([5, 6, 7, 8, 9]));
});

test("the last of two renames counts, though it is approved in the middle of the first one's rejoin", async () => {
  const stage = onFakeClock();
  const game = await stage.join("Ada");
  stage.delayMs = (what) => (what === "answer" ? 150 : 0);
  await stage.finish(game.rename("Ada.1"));
  await stage.finish(game.rename("Ada.2"));
  await stage.pass(2000);
  expect([game.status, game.me.name, game.playerId]).toEqual(["connected", "Ada.2", "p1"]);
  game.leave();
  await expect(game.rename("Ada.3")).rejects.toMatchObject({ code: "aborted" });
});

import { expect, test } from "vitest";
import { HostClock } from "../../src/client/host-clock.ts";
import { TICK_MS } from "../../src/sim/math/time.ts";
import { onFakeClock } from "./support.ts";

test.each([
  ["the device sleeps for 3 s", (time) => time.pass(3000)],
  ["the device sleeps until the host has paused it", (time) => time.pass(20_000)],
  ["the host sleeps too", (time) => time.stall(20_000)],
  ["the host's clock steps back", (time) => time.jump(-5000)],
])("hostTimeMs is the host's clock again after %s", async (_name, happen) => {
  const stage = onFakeClock({ network: { roundTripMs: 60 } });
  const { time } = stage.rig;
  const game = await stage.join("Ada");
  await stage.pass(700);
  // Only the rig's time moves, as `performance.now` stands still in a sleep.
  await happen(time);
  await stage.pass(1700);
  expect(Math.abs(game.hostTimeMs - time.wallMs)).toBeLessThan(200);
  expect(stage.knocks.length).toBe(1);
});

test("with a host of 0.1.0, whose pong has no time, the ticks show how long a sleep was", () => {
  const clock = new HostClock();
  clock.restart({ tick: 10, nowMs: 1_000_000 }, 0);
  clock.notePong({ sent: 0, tick: 10 }, 0);
  clock.noteFrame(10 + 3000 / TICK_MS, 0);
  expect(clock.wallMs(0)).toBe(1_003_000);
});

test("a stall of the network does not move it", async () => {
  const stage = onFakeClock({ network: { roundTripMs: 60, jitterMs: 20, stallMs: 1500 } });
  const game = await stage.join("Ada");
  await stage.pass(1000);
  for (let step = 0; step < 120; step++) {
    await stage.pass(100);
    expect(Math.abs(game.hostTimeMs - stage.rig.time.wallMs)).toBeLessThan(100);
  }
});

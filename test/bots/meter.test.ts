import { expect, test } from "vitest";
import { Meter } from "../../src/cli/load/meter.ts";

/** A meter that hears one player, and that starts at 0 ms, just after the frame of tick 100. */
function metered() {
  const meter = new Meter();
  const hear = meter.addPlayer();
  const receive = (atMs, message, data = new ArrayBuffer(10)) =>
    hear({ direction: "received", message, data }, atMs);
  const frame = (atMs, tick, x = 0, epoch = 1) =>
    receive(atMs, { type: "state", tick, players: [{ id: "p1", x, y: 0, epoch }] });
  const move = (atMs, x) =>
    hear({ direction: "sent", message: { type: "move", x, y: 0 }, data: new Uint8Array(7) }, atMs);
  receive(-500, { type: "welcome", you: "p1" });
  frame(0, 100);
  meter.start(0);
  return { meter, receive, frame, move };
}

test("the tick rate is ticks over time, and a host that falls silent is not ticking", () => {
  const { meter, frame } = metered();
  for (let tick = 1; tick <= 41; tick++) frame(tick * 25, 100 + tick);
  expect(meter.read(1030).tickHz).toEqual({ mean: 40, min: 40 });
  expect(meter.read(1025 + 1000 + 3000).tickHz.min).toBe(10);
});

test("a stall is a gap, and ticks with nothing to send are not", () => {
  const { meter, frame } = metered();
  frame(1000, 150);
  expect(meter.read(1000).frameGapMs.max).toBeCloseTo(20, 1);
  frame(1090, 151);
  expect(meter.read(1090).frameGapMs.max).toBeCloseTo(90, 0);
});

test("a move is timed to the first frame that shows it, or one sent after it", () => {
  const { meter, frame, move } = metered();
  move(5, 1);
  frame(20, 101);
  move(25, 2);
  frame(40, 102, 2);
  frame(60, 103, 2);
  const { samples, p50, max } = meter.read(60).inputToFrameMs;
  expect([samples, Math.round(p50), Math.round(max)]).toEqual([2, 15, 35]);
});

test("a move back to where the body still stands is not shown yet, and a new epoch voids it", () => {
  const { meter, frame, move } = metered();
  move(1, 1);
  move(2, 0);
  frame(20, 101, 0);
  frame(40, 102, 1, 2);
  expect(meter.read(40).inputToFrameMs.samples).toBe(0);
});

test("bytes count from the start, and text counts in UTF-8", () => {
  const { meter, receive, move } = metered();
  move(1, 1);
  receive(9, { type: "pong", sent: 1 }, "é");
  expect(meter.read(10)).toMatchObject({
    bytes: { sent: 7, received: 2 },
    messages: { sent: 1, received: 1 },
    roundTripMs: { samples: 1, max: expect.closeTo(8, 1) },
  });
});

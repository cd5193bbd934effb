import { expect, test } from "vitest";
import { Motions } from "../../web/scene/motion.ts";

test("a body flashes only once it is hurt, even where time starts at 0", () => {
  const motions = new Motions();
  const flashesAt = (nowMs) => motions.follow({ id: "a", x: 0, y: 0, area: "home" }, "idle", nowMs).flashing;
  expect([flashesAt(0), flashesAt(20)]).toEqual([false, false]);
  motions.hurt("a", 20);
  expect(flashesAt(40)).toBe(true);
  // As when a timeline is scrubbed back.
  expect(flashesAt(0)).toBe(false);
});

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("a steady tick with automatic abilities and over a hundred projectiles allocates less than one small object", () => {
  const flags = ["--import=tsx", "--expose-gc", "--min-semi-space-size=128", "--max-semi-space-size=128"];
  const printed = execFileSync(process.execPath, [...flags, "test/classes/steady-fight.ts"], {
    timeout: 100_000,
  });
  const { bytes, inFlight, events } = JSON.parse(String(printed));
  expect([inFlight > 100, events > 1]).toEqual([true, true]);
  // Less than none would mean that a collection had hidden some.
  expect(bytes).toBeGreaterThanOrEqual(0);
  expect(bytes).toBeLessThan(32);
});

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("a steady fight of every tactical archetype, pack and pet allocates about one small object a tick", () => {
  const flags = ["--import=tsx", "--expose-gc", "--min-semi-space-size=128", "--max-semi-space-size=128"];
  const printed = execFileSync(process.execPath, [...flags, "test/tactical/steady-fight.ts"], {
    timeout: 100_000,
  });
  const { bytes, npcs, fighting, castStarted, healed, pathResult } = JSON.parse(String(printed));
  expect(fighting / npcs).toBeGreaterThan(0.95);
  expect([castStarted > 1000, healed > 10, pathResult > 100]).toEqual([true, true, true]);
  // Less than none would mean that a collection had hidden some.
  expect(bytes).toBeGreaterThanOrEqual(0);
  // What is left is mostly new state, such as an effect or an entry in a threat table.
  expect(bytes).toBeLessThan(80);
});

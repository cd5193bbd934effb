import fc from "fast-check";
import { expect, test } from "vitest";
import { TickLog } from "../../src/session/tick-log.ts";

const number = fc.oneof(
  fc.integer({ min: -300, max: 300 }),
  fc.integer().map((steps) => steps / 256),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
const tick = fc.record({
  ms: number,
  moves: fc.array(fc.tuple(fc.nat(), number, number, fc.maxSafeNat()), { maxLength: 3 }),
  commands: fc.array(fc.record({ name: fc.string({ unit: "binary" }) }), { maxLength: 2 }),
  digest: fc.nat(0xffff),
});

test("a log of ticks is the text that JSON.stringify would give, whatever their numbers and names", () => {
  const log = new TickLog();
  const property = fc.property(fc.array(tick, { minLength: 1 }), fc.string(), (ticks, hash) => {
    log.clear();
    const expected = ticks.map(({ ms, moves, commands, digest }) => {
      const sent = moves.map(([player, x, y, epoch]) => ({ player, x, y, epoch }));
      log.noteInputs({ nowMs: 0 }, { nowMs: ms, moves: sent, commands });
      log.pieces({ error: "Reading it changes nothing." });
      log.noteDigest(digest);
      return { ms, moves: moves[0] && moves, commands: commands[0] && commands, digest };
    });
    expect(JSON.stringify(log.last)).toBe(JSON.stringify(expected.at(-1)));
    expected.at(-1).hash = hash;
    expect(`[${log.pieces({ hash })}]`).toBe(JSON.stringify(expected));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeMove, encodeMove } from "../../src/protocol/binary-move.ts";
import { parseClientMessage } from "../../src/protocol/client-messages.ts";
import { checkReplay } from "../../src/scenario/replay.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { replayOf } from "../faults/rig/recording.ts";
import { midFight } from "../faults/rig/scenes.ts";
import { damagedBytes, editedJson, fuzzing } from "./mutations.ts";

const MOVE = { type: "move", x: 3.5, y: 2.5, epoch: 2, ack: 40 };
const HONEST = [
  MOVE,
  { type: "ack", tick: 40 },
  { type: "ping", sent: 1.5 },
  { type: "strike", swing: 90, aim: [1, 0], node: "n0" },
  { type: "dash", aim: [0, 1] },
  { type: "revoke", swing: 90 },
  { type: "revive", target: "p2" },
  { type: "release", target: "p2" },
  { type: "craft", recipe: "club" },
  { type: "equip", slot: 0 },
  { type: "unequip", gear: "weapon" },
  { type: "discard", slot: 0 },
];

const number = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.double({ min: -1, max: 10, noNaN: true }),
);
/** Well formed, so it gets past the parser, and as extreme as the schema lets it be. */
const extreme = fc
  .tuple(
    fc.constantFrom(...HONEST),
    number,
    number,
    fc.maxSafeNat(),
    fc.constantFrom("__proto__", "e1", "n99", ""),
  )
  .map(([honest, x, y, count, name]) =>
    JSON.stringify({ ...honest, x, y, aim: [x, y], slot: count, tick: count, recipe: name, target: name }),
  );

const anything = fc.oneof(
  { arbitrary: extreme, weight: 6 },
  ...HONEST.map(editedJson),
  fc.constantFrom(...HONEST.map((message) => JSON.stringify(message))),
  damagedBytes(encodeMove(MOVE)),
  fc.uint8Array(),
  fc.json(),
  fc.string({ unit: "binary" }),
  fc.constantFrom("[".repeat(1000), '{"type":"dash","aim":[1e999,-0]}', '{"type":"dash","aim":[-0,1]}'),
);

test("a binary move comes back as it was written", () => {
  const steps = fc.integer({ min: -64 * 300, max: 64 * 300 }).map((whole) => whole / 64);
  const move = fc.record({ type: fc.constant("move"), x: steps, y: steps, epoch: fc.nat(), ack: fc.nat() });
  fc.assert(
    fc.property(move, (sent) => void expect(decodeMove(encodeMove(sent))).toEqual(sent)),
    fuzzing(1000),
  );
});

test("whatever a client sends is a message that JSON keeps whole, or is answered with a sentence", () => {
  fc.assert(
    fc.property(anything, (data) => {
      const parsed = parseClientMessage(data);
      if (typeof parsed === "string") expect(parsed).toMatch(/\w.*\.$/s);
      else expect(JSON.stringify(parseClientMessage(JSON.stringify(parsed)))).toBe(JSON.stringify(parsed));
    }),
    fuzzing(2000),
  );
});

test("nothing that a client sends in mid-fight fails a tick, closes another's socket or spoils the replay", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(anything, { minLength: 30, maxLength: 30 }), async (messages) => {
      const { rig, ada } = await midFight();
      const bo = rig.join("Bo");
      for (const data of messages) {
        ada.listener.message(data);
        await rig.time.pass(60);
        expect(rig.logs.filter(({ level }) => level === "error")).toEqual([]);
        expect(brokenInvariants(rig.world)).toEqual([]);
      }
      await rig.time.pass(1000);
      expect([bo.closed, bo.errors]).toEqual([undefined, []]);
      expect(checkReplay({ rules: rig.rules, segments: replayOf(rig).stretches }).findings).toEqual([]);
    }),
    fuzzing(25),
  );
});

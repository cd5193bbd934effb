import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeMove, encodeMove } from "../../src/protocol/binary-move.ts";
import { parseClientMessage } from "../../src/protocol/client-messages.ts";
import { checkReplay } from "../../src/scenario/replay.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { rangeRules } from "../client/range.ts";
import { replayOf } from "../faults/rig/recording.ts";
import { Rig } from "../faults/rig/rig.ts";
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
  { type: "cast", ability: "dart", aim: [1, 0], serial: 1 },
  { type: "cast", ability: "bow", aim: [1, 0], hold: true, serial: 2 },
  { type: "loose", aim: [1, 0], heldTicks: 5, serial: 3 },
  { type: "cast", ability: "bomb", at: [12, 20] },
  { type: "cast", ability: "smite", target: "e1" },
  { type: "cast", ability: "rush", aim: [0, 1], serial: 4 },
  { type: "revoke", serial: 4 },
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
  .map(([honest, x, y, count, name]) => {
    const counts = { slot: count, tick: count, heldTicks: count };
    const target = honest.aim ? undefined : name;
    return JSON.stringify({ ...honest, x, y, aim: [x, y], at: [x, y], ...counts, recipe: name, target });
  });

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

test("a revoke must say what it takes back", () => {
  expect(parseClientMessage('{"type":"revoke"}')).toMatch(/swing.*must be given/i);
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

const classedRules = rangeRules();

async function withAClass() {
  const rig = new Rig({ rules: classedRules });
  const ada = rig.join("Ada");
  await rig.time.pass(100);
  return { rig, ada };
}

test.each([
  ["in mid-fight", midFight],
  ["with a class", withAClass],
])(
  "nothing that a client sends %s fails a tick, closes another's socket or spoils the replay",
  async (_when, begin) => {
    await fc.assert(
      fc.asyncProperty(fc.array(anything, { minLength: 30, maxLength: 30 }), async (messages) => {
        const { rig, ada } = await begin();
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
  },
);

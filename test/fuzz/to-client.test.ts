import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { join } from "../../src/client/index.ts";
import { BitReader, BitWriter } from "../../src/protocol/bits.ts";
import { eventsOf, fullFrame, newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { decodeFrame, encodeFrame } from "../../src/protocol/frame.ts";
import { emptyReplica, eventOf, viewOf } from "../../src/protocol/replica.ts";
import { openReplay, Playback } from "../../src/scenario/replay.ts";
import { arenaRules } from "../faults/arena.ts";
import { recordPlay, replayOf } from "../faults/rig/recording.ts";
import { damagedBytes, editedJson, fuzzing } from "./mutations.ts";

const rig = await recordPlay();
const { welcome, bag } = rig.clients[0];
const { schema } = welcome;

/** Every frame of ten seconds of a fight, in each form that the host sends. */
const frames = [];
const playback = new Playback(openReplay(replayOf(rig)));
for (const encoder = newDeltaEncoder(arenaRules); playback.position < 500; ) {
  playback.step();
  const frame = nextFrame(encoder, playback.world, true);
  const state = { type: "state", ...viewOf(schema, frame), events: eventsOf(encoder.schema, frame) };
  frames.push({
    delta: encodeFrame(schema, frame),
    full: encodeFrame(schema, fullFrame(frame)),
    state,
  });
}
const eventful = frames.filter(({ state }, index) => state.events.length > 0 && index > 40).slice(0, 12);
const damagedFrame = fc.oneof(...eventful.flatMap(({ delta, full }) => [delta, full].map(damagedBytes)));

afterAll(() => vi.unstubAllGlobals());

test("whole numbers and JSON come back as they were written", () => {
  const item = fc.oneof(
    fc.tuple(fc.constant("unsigned"), fc.integer({ min: 0, max: 2 ** 52 })),
    fc.tuple(fc.constant("signed"), fc.integer({ min: -(2 ** 50), max: 2 ** 50 })),
    fc.tuple(fc.constant("json"), fc.jsonValue({ stringUnit: "binary" })),
  );
  fc.assert(
    fc.property(fc.array(item), (items) => {
      const writer = new BitWriter();
      for (const [kind, value] of items) writer[kind](value);
      const reader = new BitReader(writer.finish());
      expect(JSON.stringify(items.map(([kind]) => [kind, reader[kind]()]))).toBe(JSON.stringify(items));
      reader.end();
    }),
    fuzzing(500),
  );
});

test("a binary client that joins at any tick sees, from then on, what a JSON client sees", () => {
  fc.assert(
    fc.property(fc.nat(frames.length - 1), (first) => {
      const replica = emptyReplica(schema);
      frames.slice(first, first + 20).forEach(({ full, delta, state }, index) => {
        const events = decodeFrame(schema, replica, index === 0 ? full : delta);
        const view = viewOf(schema, replica);
        expect({ type: "state", ...view, events: events.map((e) => eventOf(schema, view.tick, e)) }).toEqual(
          state,
        );
      });
    }),
    fuzzing(50),
  );
});

test("a damaged frame is read or refused, and makes no more rows and events than it has bits", () => {
  fc.assert(
    fc.property(fc.oneof(damagedFrame, fc.uint8Array()), (bytes) => {
      const replica = emptyReplica(schema);
      decodeFrame(schema, replica, eventful[0].full);
      const rowCount = () => replica.tables.flatMap(({ rows }) => rows).length;
      const rows = rowCount();
      let events = [];
      try {
        events = decodeFrame(schema, replica, bytes);
      } catch (error) {
        expect([RangeError, SyntaxError]).toContain(error.constructor);
      }
      expect(rowCount() - rows + events.length).toBeLessThanOrEqual(bytes.length * 8);
    }),
    fuzzing(3000),
  );
});

test("a frame that claims to remove 2^50 rows is refused at once", () => {
  const bits = new BitWriter();
  bits.bit(false);
  bits.unsigned(1);
  bits.bit(true);
  bits.unsigned(2 ** 50);
  expect(() => decodeFrame(schema, emptyReplica(schema), bits.finish())).toThrow("ends too soon");
});

/** The SDK, joined to a host that says whatever a test likes. */
async function joinPuppet(format) {
  const sockets = [];
  const say = (message) => {
    const data = message instanceof Uint8Array ? message.slice().buffer : message;
    sockets.at(-1).onmessage?.({ data });
  };
  const greet = () => {
    say(JSON.stringify({ ...welcome, schema: format === "binary" ? schema : undefined }));
    say(JSON.stringify(bag));
    say(format === "binary" ? eventful[0].full : JSON.stringify(eventful[0].state));
  };
  vi.stubGlobal("fetch", async (url) =>
    Response.json(/content$/.test(url) ? arenaRules.content : { url: "ws:" }),
  );
  vi.stubGlobal(
    "WebSocket",
    class {
      constructor() {
        sockets.push(this);
        setImmediate(greet);
      }
      send() {}
      close() {}
    },
  );
  const game = await join({ url: "http://127.0.0.1", sessionId: "puppet", name: "Ada", format });
  return { game, say };
}

test.each([
  ["binary", fc.oneof(damagedFrame, fc.uint8Array(), editedJson(welcome))],
  [
    "json",
    fc.oneof(
      ...[{ ...welcome, schema: undefined }, bag, { type: "pong", sent: 1, tick: 1 }].map(editedJson),
      ...eventful.slice(0, 4).map(({ state }) => editedJson(state)),
      fc.json(),
      fc.string(),
    ),
  ],
])(
  "nothing that comes down a %s socket throws out of the SDK, or closes the game",
  async (format, message) => {
    await fc.assert(
      fc.asyncProperty(message, async (data) => {
        const { game, say } = await joinPuppet(format);
        try {
          say(data);
          expect(["connected", "reconnecting"]).toContain(game.status);
        } finally {
          game.leave();
        }
      }),
      fuzzing(400),
    );
  },
);

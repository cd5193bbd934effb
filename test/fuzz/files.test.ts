import fc from "fast-check";
import { expect, test } from "vitest";
import { HostError } from "../../src/protocol/codes.ts";
import { checkReplay, openReplay } from "../../src/scenario/replay.ts";
import { readWorldFile, storedWorldOf } from "../../src/session/world-file.ts";
import { keepUp } from "../faults/rig/habits.ts";
import { recordPlay, replayOf } from "../faults/rig/recording.ts";
import { Rig } from "../faults/rig/rig.ts";
import { applied, editsOf, fuzzing } from "./mutations.ts";

const played = await recordPlay();
const { access, world: exported } = played.session.backup();
const replay = replayOf(played);
// The last two seconds are as good as all thirteen, and cheaper.
replay.stretches.splice(0, 2);

test("a damaged export is refused by name, or else it exports again as it was and can be played", async () => {
  let taken = 0;
  await fc.assert(
    fc.asyncProperty(editsOf(exported), async (edits) => {
      let world;
      try {
        world = readWorldFile(applied(exported, edits));
      } catch (error) {
        expect(error).toBeInstanceOf(HostError);
        expect(error).toMatchObject({ code: "invalidRequest", message: expect.stringMatching(/[\w\]]: /) });
        return;
      }
      taken++;
      const rig = new Rig();
      rig.crash();
      rig.disk.replaceWorld(storedWorldOf({ access, world }, "imported", rig.time.wallMs));
      rig.boot();
      expect(rig.session.backup().world).toEqual(world);
      rig.session.status();
      rig.session.layout();
      keepUp(rig, rig.connect("Bo"), "gatherer");
      await rig.time.pass(1500);
      expect(rig.logs.filter(({ level }) => level === "error")).toEqual([]);
      expect(() => readWorldFile(rig.session.backup().world)).not.toThrow();
    }),
    fuzzing(600),
  );
  expect(taken).toBeGreaterThan(0);
});

test.each([
  ["play", ([part]) => part !== "content"],
  ["ticks", (path) => path[2] === "ticks"],
  ["content", ([part]) => part === "content"],
])("a replay with damaged %s is refused with a sentence, or played to a verdict", (_, isWanted) => {
  fc.assert(
    fc.property(editsOf(replay, isWanted), (edits) => {
      const opened = openReplay(applied(replay, edits));
      if (typeof opened === "string") expect(opened).toMatch(/replay.*\.$/s);
      else expect(checkReplay(opened).ticks).toBeGreaterThan(0);
    }),
    fuzzing(150),
  );
});

test("a replay with any one fingerprint changed does not pass", () => {
  fc.assert(
    fc.property(fc.nat(99), fc.integer({ min: 1, max: 0xffff }), (index, flips) => {
      const file = structuredClone(replay);
      const [{ state, ticks }] = file.stretches;
      ticks[index].digest ^= flips;
      expect(checkReplay(openReplay(file)).findings).toMatchObject([{ tick: state.tick + index + 1 }]);
    }),
    fuzzing(20),
  );
});

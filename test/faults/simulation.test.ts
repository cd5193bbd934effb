import { afterEach, describe, expect, test, vi } from "vitest";
import { ClientChannel } from "../../src/session/client-channel.ts";
import { Entrance } from "../../src/session/entrance.ts";
import { Journal } from "../../src/session/journal.ts";
import { runFixedStepLoop } from "../../src/session/loop.ts";
import { Room } from "../../src/session/room.ts";
import { Run } from "../../src/session/run.ts";
import { Seats } from "../../src/session/seats.ts";
import { Session } from "../../src/session/session.ts";
import { WorldStore } from "../../src/session/world-store.ts";
import { rehash } from "../../src/sim/core/spatial-hash.ts";
import { casesOf } from "../support/depth.ts";
import { plant } from "./rig/plant.ts";
import { CHECKERS } from "./simulation/checkers.ts";
import { describeFailure, simulate } from "./simulation/simulate.ts";

afterEach(() => vi.restoreAllMocks());

const expectSound = (seed, outcome) => expect(outcome.violations, describeFailure(seed, outcome)).toEqual([]);

test("every promise holds through runs of random faults", async () => {
  const seen = new Set();
  for (let seed = 1; seed <= casesOf(60); seed++) {
    const outcome = await simulate(seed);
    expectSound(seed, outcome);
    for (const name of Object.keys(outcome.tally)) seen.add(name);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "runResumed",
      "saveFailed",
      "tickFailed",
      "journalFailed",
      "runEnded",
      "splitSegment",
      "contentSent",
    ]),
  );
});

test("every promise holds through a crash before, and after, each write of a run", async () => {
  let write = 0;
  for (let crashed = true; crashed; ) {
    write++;
    for (const when of ["crashBefore", "crashAfter"]) {
      const { violations, tally } = await simulate(1, { crashAt: { write, when } });
      expect(violations, `${when} write ${write}`).toEqual([]);
      crashed = tally.restart === 1;
    }
  }
  // Twelve seconds have eleven writes of the journal, and the rest are the world's.
  expect(write).toBeGreaterThan(20);
});

test("a seed repeats its run", async () => {
  expect(await simulate(7)).toEqual(await simulate(7));
  expect(await simulate(7)).not.toEqual(await simulate(8));
});

/** For each checker: a bug, how to plant it, and the faults that show it if they are rare. */
const BUGS = {
  ownership: [
    "a harvest is announced before it is saved",
    () =>
      plant(WorldStore, "saveProgress", (_, real, ...args) =>
        queueMicrotask(() => attempt(() => real(...args))),
      ),
  ],
  conservation: [
    "a node and a bag are saved in two transactions",
    () =>
      plant(WorldStore, "saveProgress", (_, real, record, progress) => {
        real(record, { ...progress, kits: [] });
        real(record, progress);
      }),
  ],
  capacity: [
    "a ticket is honoured by a host that has since given its seat away",
    () => {
      let connecting = false;
      plant(Seats, "hasOneFor", (_, real, ...args) => connecting || real(...args));
      plant(Entrance, "connect", (_, real, ...args) => {
        connecting = true;
        const listener = real(...args);
        connecting = false;
        return listener;
      });
    },
  ],
  oneLoop: [
    "an alarm starts a loop of its own",
    () => {
      const contexts = new WeakMap();
      const open = Session.open;
      vi.spyOn(Session, "open").mockImplementation((dependencies) => {
        const session = open(dependencies);
        contexts.set(session, { ...dependencies, counters: {} });
        return session;
      });
      plant(Session, "watch", (session) => {
        const { run } = session.room;
        const isRunning = () => run && session.room.run === run;
        return runFixedStepLoop(contexts.get(session), isRunning, (nowMs) => attempt(() => run.step(nowMs)));
      });
    },
  ],
  replicas: [
    "a client that was paused is sent a delta in place of the whole state",
    () =>
      vi.spyOn(ClientChannel.prototype, "needsFullState", "get").mockImplementation(function () {
        return this.flow === "new";
      }),
    ["linkStall"],
  ],
  boundedMemory: [
    "a client that has stopped reading is never paused",
    () => plant(ClientChannel, "acknowledge", () => {}),
    ["linkStall"],
  ],
  loopStops: [
    "a broken socket is never taken out of the run",
    () =>
      plant(Room, "seat", (_, real, ...args) => {
        const { message, closed } = real(...args);
        return { message, closed: (code) => code === 1000 && closed(code) };
      }),
  ],
  freshResume: [
    "a run resumes from the start of its segment",
    () =>
      plant(Journal, "interrupted", (journal, real) => {
        const point = real();
        const latest = [...journal.segments()].at(-1)?.opening ?? point?.segment.latest;
        return point && { ...point, segment: { ...point.segment, latest } };
      }),
  ],
  replays: [
    "the journal leaves out moves",
    () => plant(Journal, "noteInputs", (_, real, world, inputs) => real(world, { ...inputs, moves: [] })),
  ],
  honestWrites: [
    "a refusal that comes after the call is dropped",
    () => {
      const open = Session.open;
      vi.spyOn(Session, "open").mockImplementation(({ store, ...dependencies }) =>
        open({
          ...dependencies,
          store: { ...store, writeJournal: (rows) => store.writeJournal(rows, () => {}) },
        }),
      );
    },
  ],
  sameContent: [
    "the session takes it that a client has its content",
    () =>
      plant(Room, "seat", (_, real, member, socket, wire) =>
        real(member, socket, { ...wire, dataHash: undefined }),
      ),
  ],
  soundWorld: [
    "a move goes round the sim's checks",
    () =>
      plant(Run, "step", (run, real, nowMs) => {
        for (const { player, x } of run.inputs.moves.splice(0)) {
          const body = run.world.players.find(({ id }) => id === player);
          if (!body) continue;
          body.x = x + 9;
          rehash(run.world.spatialHash, body);
        }
        real(nowMs);
      }),
  ],
};

/** For a call that a bug has moved out of the loop's own error handling. */
function attempt(call) {
  try {
    call();
  } catch {}
}

describe("a planted bug is caught", () => {
  test.each(Object.keys(CHECKERS).map((checker) => [checker, ...BUGS[checker]]))(
    "by %s, when %s",
    async (checker, _, plantIt, faults) => {
      plantIt();
      let caught = false;
      for (let seed = 1; seed <= 300 && !caught; seed++) {
        caught = (await simulate(seed, { faults })).violations.some(
          (violation) => violation.checker === checker,
        );
      }
      expect(caught).toBe(true);
    },
  );
});

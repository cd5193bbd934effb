import { afterEach, describe, expect, test, vi } from "vitest";
import { Account } from "../../src/session/account.ts";
import { Checkpoints } from "../../src/session/checkpoints.ts";
import { HeldProfiles } from "../../src/session/held-profiles.ts";
import { Journal } from "../../src/session/journal.ts";
import { casesOf } from "../support/depth.ts";
import { plant } from "./rig/plant.ts";
import { describeFailure } from "./simulation/simulate.ts";
import { simulateVault } from "./vault/simulate.ts";

afterEach(() => vi.restoreAllMocks());

test("doors, pickups, bosses and profiles all balance through runs of random faults", async () => {
  const seen = new Set();
  for (let seed = 1; seed <= casesOf(100); seed++) {
    const outcome = await simulateVault(seed);
    expect(outcome.violations, describeFailure(seed, outcome)).toEqual([]);
    for (const name of Object.keys(outcome.tally)) seen.add(name);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(["runResumed", "bossPaid", "replaced", "checkpoint-inputs", "join unavailable"]),
  );
});

test("they balance through a crash before, and after, each write of a session or an account", async () => {
  let write = 0;
  for (let crashed = true; crashed; ) {
    write++;
    for (const when of ["crashBefore", "crashAfter"]) {
      const { violations, tally } = await simulateVault(1, { crashAt: { write, when } });
      expect(violations, `${when} write ${write}`).toEqual([]);
      crashed = tally.crashAtWrite === 1;
    }
  }
  expect(write).toBeGreaterThan(20);
});

const noCheckpoints = () => plant(Journal, "checkpoint", () => undefined);
const CRASHES = ["crash", "crashLosingJournal", "crashAtNextWrite"];

/** A checker, a bug that it must catch, how to plant that, and the faults that show it. */
const BUGS = [
  ["keys", "no checkpoint is written", noCheckpoints, CRASHES],
  ["pickups", "no checkpoint is written", noCheckpoints, CRASHES],
  ["bosses", "no checkpoint is written", noCheckpoints, CRASHES],
  [
    "resumes",
    "a checkpoint's inputs lack the moves",
    () => plant(Checkpoints, "noteInputs", (_, real, world, inputs) => real(world, { ...inputs, moves: [] })),
    CRASHES,
  ],
  [
    "profiles",
    "an account lends a profile without recalling it",
    () => plant(HeldProfiles, "recall", (profiles, _, ...args) => profiles.peek(...args)),
    ["twoJoins"],
  ],
  [
    "profiles",
    "an account trusts its own copy",
    () => plant(HeldProfiles, "recall", (_, real, ...args) => void real(...args)),
    ["twoJoins"],
  ],
  [
    "profiles",
    "a session is deleted with its profiles",
    () => plant(HeldProfiles, "handBackAll", async () => {}),
    ["deletion"],
  ],
  [
    "handedBack",
    "an account refuses what is handed back",
    () =>
      plant(Account, "save", (_, real, lease, json, isLast) => {
        if (isLast) throw new Error("Refused.");
        real(lease, json, isLast);
      }),
    ["goodbye"],
  ],
];

describe("a planted bug is caught", () => {
  test.each(BUGS)("by %s, when %s", async (checker, _, plantIt, faults) => {
    plantIt();
    let caught = false;
    for (let seed = 1; seed <= 300 && !caught; seed++) {
      const { violations } = await simulateVault(seed, { faults });
      caught = violations.some((violation) => violation.checker === checker);
    }
    expect(caught).toBe(true);
  });
});

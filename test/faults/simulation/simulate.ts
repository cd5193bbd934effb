import { compileRules } from "../../../src/content/rules.ts";
import { HostError } from "../../../src/protocol/codes.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { between, pick, randomFrom } from "../../../src/sim/math/random.ts";
import { arena, arenaContent, arenaRules } from "../arena.ts";
import { keepUp, poison } from "../rig/habits.ts";
import { Rig, visitor } from "../rig/rig.ts";
import { CHECKERS } from "./checkers.ts";

/** Most runs are short. The long ones outlast a pause, a tide and a segment of the journal. */
const LENGTHS_MS = [3000, 3000, 4000, 4000, 4000, 6000, 12_000];
const NAMES = ["Ada", "Bo", "Cy"];
const PACES = [
  "standard",
  "standard",
  { windowSecs: 2.5, absentSecs: 0.5, graceSecs: 0.2, preloadSecs: 0.2 },
];

/** Other values, and a new enemy that shifts the index of the old. */
const patched = arenaContent(({ enemies, movement }) => {
  enemies.crab = structuredClone(enemies.rusher);
  enemies.rusher.hp = 98;
  movement.moveSpeed *= 1.2;
});
const BUILDS = [
  { content: arena, rules: arenaRules },
  { content: patched, rules: compileRules(patched) },
];
/** With the smaller, every segment is too big for one row, as a horde's is for the platform's. */
const ROW_BYTES = [1_000_000, 1500];

/** Each takes the rig, a source of chance, and one of the open clients, if there is any. */
export const FAULTS = {
  crash: (rig) => rig.crash(),
  crashLosingJournal: (rig, chance) => rig.crash(chance.between(1, 3)),
  crashAtNextWrite(rig, chance) {
    rig.faultAt = () => chance.pick(["crashBefore", "crashAfter"]);
  },
  deploy(rig) {
    rig.worker = otherThan(rig);
    restartAs(rig, rig.worker);
  },
  deployToWorkerFirst(rig, chance) {
    rig.worker = otherThan(rig);
    rig.time.after(chance.between(300, 3000), () => rig.isPlaying && restartAs(rig, rig.worker));
  },
  deployToSessionFirst(rig, chance) {
    const build = otherThan(rig);
    restartAs(rig, build);
    rig.time.after(chance.between(300, 3000), () => (rig.worker = build));
  },
  refusedWrites: (rig, chance) => spoilWrites(rig, chance, () => chance.pick(["failLater", undefined])),
  failingWrites: (rig, chance) => spoilWrites(rig, chance, () => chance.pick(["fail", undefined])),
  fullDisk: (rig, chance) => spoilWrites(rig, chance, () => "fail"),
  noSpareWrites: (rig) => rig.useUpSpareWrites(),
  throwingTick: (rig) => rig.world && poison(rig),
  repeatedAlarm: (rig) => [rig.session.watch(), rig.session.watch()],
  clockForward: (rig, chance) => rig.time.jump(chance.pick([30, 2000, 29_000, 3_600_000])),
  clockBack: (rig, chance) => rig.time.jump(-chance.pick([30, 2000, 29_000, 3_600_000])),
  hostStall: (rig, chance) => rig.time.stall(chance.between(30, 1500)),
  linkStall: (_, chance, client) =>
    client?.stall(chance.between(500, 7000), chance.pick([["up"], ["down"], ["up", "down"]])),
  goodbye: (_, __, client) => client?.close(1000),
  brokenSocket: (_, __, client) => client?.close(1006),
  halfOpenSocket: (_, __, client) => client?.vanish(),
};

const otherThan = ({ rules }) => BUILDS.find((build) => build.rules !== rules);

export function restartAs(rig, build) {
  Object.assign(rig, build);
  if (rig.session) rig.crash();
}

function spoilWrites(rig, chance, faultAt) {
  rig.faultAt = faultAt;
  rig.time.after(chance.between(200, 3000), () => {
    if (rig.faultAt === faultAt) rig.faultAt = () => undefined;
  });
}

/**
 * One run: three players contend for two or three seats through some seconds of faults, and then leave.
 * The seed decides everything. With `crashAt`, the run is a long one, and its one fault is a crash before or
 * after that write. `faults` names the kinds to draw from.
 */
export async function simulate(seed, { crashAt, faults = Object.keys(FAULTS) } = {}) {
  const random = randomFrom(seed, "faults");
  const chance = { between: (min, max) => between(random, min, max), pick: (list) => pick(random, list) };
  const rig = new Rig({
    seed: `${seed}`,
    maxPlayers: chance.between(2, 3),
    pace: chance.pick(PACES),
    rowBytes: chance.pick(ROW_BYTES),
  });
  const { time } = rig;
  /** The build whose content the worker hands out. */
  rig.worker = BUILDS[0];
  rig.isPlaying = true;
  const playMs = crashAt ? Math.max(...LENGTHS_MS) : chance.pick(LENGTHS_MS);
  const outcome = { violations: [], faults: [], tally: {} };
  const count = (name) => {
    outcome.tally[name] = (outcome.tally[name] ?? 0) + 1;
  };
  for (const [checker, watch] of Object.entries(CHECKERS)) {
    watch(rig, (what) => outcome.violations.push({ checker, atMs: time.steadyMs, what }));
  }
  rig.on("log", ({ event }) => count(event));
  rig.on("send", (_, { type, code }) => type === "error" && count(code));
  rig.on("send", (_, { type, content }) => type === "welcome" && content && count("contentSent"));
  for (const event of ["writeWorld", "writeJournal", "refuseJournal"]) rig.on(event, () => count(event));
  rig.on("writeJournal", (_, rows) => Object.values(rows)[0].rows > 1 && count("splitSegment"));

  rig.timerLagMs = () => chance.pick([0, 0, 0, 1, 3]);
  rig.on("crash", () => {
    count("restart");
    rig.faultAt = () => undefined;
    time.after(chance.between(20, 600), () => rig.boot());
  });
  const isOver = () => time.steadyMs >= playMs;
  for (const name of NAMES) keepJoined(rig, chance, name, isOver);
  ringAlarms(rig, chance, isOver);

  let writes = 0;
  if (crashAt) rig.faultAt = () => (++writes === crashAt.write ? crashAt.when : undefined);
  for (let left = crashAt ? 0 : chance.between(2, 9); left > 0; left--) {
    const name = chance.pick(faults);
    time.at(chance.between(300, playMs - 700), () => {
      if (!rig.session) return;
      outcome.faults.push(`${time.steadyMs} ms ${name}`);
      count(name);
      FAULTS[name](rig, chance, chance.pick(rig.clients.filter(({ closed }) => !closed)));
    });
  }

  await time.pass(playMs);
  await desert(rig);
  return outcome;
}

function keepJoined(rig, chance, name, isOver) {
  const role = chance.pick(["fighter", "gatherer", "gatherer"]);
  const options = {
    ...chance.pick([{}, {}, {}, { format: "json", stateHz: 10 }]),
    network: { roundTripMs: chance.between(0, 200), jitterMs: chance.between(0, 60), stallMs: 300 },
  };
  let client;
  const soon = (action) => rig.time.after(chance.between(20, 400), () => isOver() || action());
  function approve() {
    if (!rig.session || (client && !client.closed)) return soon(approve);
    try {
      rig.session.entrance.admit(visitor(name), undefined);
      options.dataHash = rig.worker.rules.content.dataHash;
      soon(connect);
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      soon(approve);
    }
  }
  // A ticket outlives a crash, so the host that takes it may never have heard of it.
  function connect() {
    if (rig.session) {
      client = rig.connect(name, options);
      keepUp(rig, client, role);
    }
    soon(approve);
  }
  soon(approve);
}

/** Alarms come when they like: on time, seconds late, or while the last is still being handled. */
export function ringAlarms(rig, chance, isOver) {
  rig.time.after(chance.pick([0, 500, 4000, 60_000]) + 100, () => {
    if (isOver()) return;
    rig.session?.watch();
    ringAlarms(rig, chance, isOver);
  });
}

async function desert(rig) {
  rig.isPlaying = false;
  rig.faultAt = () => undefined;
  for (const client of rig.clients) client.cut();
  await rig.time.until(() => rig.session);
  // A stall stands in for most of the empty minute, which would cost five times the rest of the run.
  rig.time.stall(LIMITS.emptyRunSecs * 1000);
  await rig.time.pass(600);
  rig.emit("deserted");
  rig.session.watch();
  await rig.time.pass(100);
}

export function describeFailure(seed, { violations, faults }) {
  const found = violations.slice(0, 5).map(({ checker, atMs, what }) => `  ${atMs} ms ${checker}: ${what}`);
  const repeat = `Repeat it with: npm run simulate -- --seed ${seed} --runs 1`;
  return [`Seed ${seed} fails.`, ...found, `Its faults: ${faults.join(", ")}`, repeat].join("\n");
}

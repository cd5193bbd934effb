import { HostError } from "../../../src/protocol/codes.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { between, pick, randomFrom } from "../../../src/sim/math/random.ts";
import { Rig, visitor } from "../rig/rig.ts";
import { CHECKERS } from "../simulation/checkers.ts";
import { FAULTS, restartAs, ringAlarms } from "../simulation/simulate.ts";
import { VAULT_CHECKERS } from "./checkers.ts";
import { LARGE, SMALL } from "./game.ts";
import { raid } from "./habit.ts";

const LENGTHS_MS = [2500, 3000, 4000, 6000];
const NAMES = ["Ada", "Bo"];
const ROW_BYTES = [1_000_000, 1_000_000, 20_000];
/** Those that know nothing of the arena. */
const GENERAL = ["capacity", "oneLoop", "replays", "honestWrites", "soundWorld"];

const { deployToWorkerFirst: _, deployToSessionFirst: __, ...SESSION_FAULTS } = FAULTS;

const VAULT_FAULTS = {
  ...SESSION_FAULTS,
  deploy: (rig, chance) => restartAs(rig, chance.pick(rig.builds.filter(({ rules }) => rules !== rig.rules))),
  accountCrash: ({ accounts }) => accounts.crash(),
  accountFaultAtNextWrite({ accounts }, chance) {
    accounts.faultAt = () => {
      accounts.faultAt = () => undefined;
      return chance.pick(["crashBefore", "crashAfter", "fail"]);
    };
  },
  lostCalls({ accounts, time }, chance) {
    accounts.isLost = () => chance.pick([true, false]);
    time.after(chance.between(200, 1500), () => (accounts.isLost = () => false));
  },
  /** Ada joins both sessions in the same moment. */
  twoJoins: (rig) => rig.host.map((each) => rig.joinAs("Ada", each)),
  deletion(rig) {
    const { session, accounts } = rig;
    if (accounts.rigs.size === 1) return;
    session.close().then(
      () => {
        if (rig.session !== session) return;
        accounts.rigs.delete(rig.id);
        rig.disk.profiles.clear();
        rig.crash();
        rig.emit("deleted");
      },
      (error) => expectRefusal(error),
    );
  },
};

/** Half of all faults are restarts, since those are what could part a run from its store. */
const USUAL_FAULTS = Object.keys(VAULT_FAULTS).flatMap((name) =>
  Array(/^(crash|deploy)/.test(name) ? 5 : 1).fill(name),
);

function expectRefusal(error) {
  if (!(error instanceof HostError)) throw error;
}

/**
 * One run of a host with two sessions of a game that has doors, timers, pickups and profiles. Two players move
 * between them, without leaving the one that they were in. Its options and its outcome are those of `simulate`.
 */
export async function simulateVault(seed, { crashAt, faults = USUAL_FAULTS } = {}) {
  const random = randomFrom(seed, "vault");
  const chance = { between: (min, max) => between(random, min, max), pick: (list) => pick(random, list) };
  const builds = Object.values(seed % 4 === 0 ? LARGE : SMALL);
  const options = { seed: `${seed}`, ...builds[0], rowBytes: chance.pick(ROW_BYTES) };
  const first = new Rig(options);
  const host = [first, new Rig({ ...options, beside: first })];
  const { time, accounts } = first;
  const playMs = crashAt ? LENGTHS_MS[0] : chance.pick(LENGTHS_MS);
  const isOver = () => time.steadyMs >= playMs;
  const outcome = { violations: [], faults: [], tally: {} };
  const count = (name) => {
    outcome.tally[name] = (outcome.tally[name] ?? 0) + 1;
  };
  const reporter = (checker) => (what) => outcome.violations.push({ checker, atMs: time.steadyMs, what });
  for (const [checker, watch] of Object.entries(VAULT_CHECKERS)) watch(host, reporter(checker), NAMES);

  async function joinAs(name, rig) {
    if (!rig.session) return;
    try {
      await rig.approve(visitor(name));
    } catch (error) {
      expectRefusal(error);
      return count(`join ${error.code}`);
    }
    time.after(chance.between(5, 150), () => {
      if (!rig.session || isOver()) return;
      const network = { roundTripMs: chance.between(0, 120), jitterMs: chance.between(0, 40) };
      raid(rig, rig.connect(name, { network }), { digs: chance.pick([true, false]) });
    });
  }

  accounts.lagMs = () => chance.pick([1, 1, 5, 30, 120]);
  for (const rig of host) {
    Object.assign(rig, { builds, host, joinAs });
    for (const checker of GENERAL) CHECKERS[checker](rig, reporter(checker));
    tally(rig, count);
    rig.on("crash", () => {
      rig.faultAt = () => undefined;
      if (accounts.rigs.has(rig.id)) time.after(chance.between(20, 400), () => rig.boot());
    });
    ringAlarms(rig, chance, isOver);
  }
  for (const name of NAMES) roam(host, chance, name, isOver);

  let writes = 0;
  for (const store of crashAt ? [...host, accounts] : []) {
    store.faultAt = () => {
      if (++writes !== crashAt.write) return undefined;
      count("crashAtWrite");
      return crashAt.when;
    };
  }
  for (let left = crashAt ? 0 : chance.between(2, 6); left > 0; left--) {
    const [name, rig] = [chance.pick(faults), chance.pick([first, ...host])];
    time.at(chance.between(700, playMs - 500), () => {
      if (!rig.session) return;
      outcome.faults.push(`${time.steadyMs} ms ${name} in ${rig.id}`);
      count(name);
      VAULT_FAULTS[name](rig, chance, chance.pick(rig.clients.filter(({ closed }) => !closed)));
    });
  }

  await time.pass(playMs);
  await desert(host);
  return outcome;
}

function tally(rig, count) {
  rig.on("log", ({ event, reason }) => count(reason ?? event));
  rig.on("deleted", () => count("deleted"));
  rig.on("writeWorld", (before, after, _, { checkpoint = {} }) => {
    for (const key of Object.keys(checkpoint)) if (!key.includes(".")) count(key);
    if ((after.game?.wins ?? 0) > (before.game?.wins ?? 0)) count("bossPaid");
  });
}

/** A player who is in no session joins one, most often the first. Now and then they join one all the same. */
function roam(host, chance, name, isOver) {
  const [first] = host;
  first.time.after(chance.between(50, 300), () => {
    if (isOver()) return;
    const isIn = host.some(({ clients }) => clients.some((client) => client.name === name && !client.closed));
    if (!isIn) first.joinAs(name, chance.pick([first, first, ...host]));
    else if (chance.between(1, 15) === 1) first.joinAs(name, chance.pick(host));
    roam(host, chance, name, isOver);
  });
}

async function desert(host) {
  const [{ time, accounts }] = host;
  for (const store of [...host, accounts]) store.faultAt = () => undefined;
  accounts.isLost = () => false;
  for (const { clients } of host) for (const client of clients) client.cut();
  const living = () => [...accounts.rigs.values()];
  await time.until(() => living().every(({ session }) => session));
  // Joins that are under way end first. Then a stall stands in for most of the empty minute.
  await time.pass(400);
  time.stall(LIMITS.emptyRunSecs * 1000);
  await time.pass(600);
  for (const rig of living()) {
    rig.emit("deserted");
    // The first alarm may find a claim that is still on its way, whose ticket then has to run out.
    for (const waitMs of [0, LIMITS.ticketSecs * 2000]) {
      time.stall(waitMs);
      await time.settle(rig.session.watch());
    }
    rig.emit("settled");
  }
}

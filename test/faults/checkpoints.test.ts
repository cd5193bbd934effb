import { describe, expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { checkReplay } from "../../src/scenario/replay.ts";
import { damage } from "./rig/disk.ts";
import { keepUp, poison } from "./rig/habits.ts";
import { replayOf } from "./rig/recording.ts";
import { Rig } from "./rig/rig.ts";
import { LARGE, SMALL } from "./vault/game.ts";
import { raid } from "./vault/habit.ts";

const hallOf = ({ world }) => world.areas.find((area) => area?.name === "hall");
const winsOf = ({ disk }) => disk.world.game?.wins ?? 0;
const bossesOf = ({ world }) => world.enemies.filter(({ hp }) => hp > 0).length;

async function restart(rig, build = {}, lostJournalWrites = 0) {
  rig.crash(lostJournalWrites);
  Object.assign(rig, build);
  rig.boot();
  return rig.enter("Ada");
}

/** Stops the host in the very transaction that satisfies `isLast`. */
async function raidUntil(rig, isLast) {
  let isDone = false;
  rig.on("writeWorld", (before, after, _, change) => {
    if (isDone || !isLast(before, after, change)) return;
    isDone = true;
    rig.crash(99);
  });
  raid(rig, await rig.enter("Ada"));
  await rig.time.until(() => isDone);
}

const keysOf = ({ members }) => members[0]?.kit.slots.find((stack) => stack?.item === "key")?.count ?? 0;
const isKeySpent = (before, after) => keysOf(after) < keysOf(before);

test("a key that is spent leaves its door open, in a game with objects and no script", async () => {
  const { content } = SMALL.first;
  const rig = new Rig({ content, rules: compileRules(content) });
  await raidUntil(rig, isKeySpent);
  await restart(rig);
  expect([keysOf(rig.disk.world), hallOf(rig).doors[0].open]).toEqual([0, true]);
  expect(hallOf(rig).pickups.map(({ id }) => id)).not.toContain("hall.key0");
});

test("a run resumes from its checkpoint though the journal has taken no write", async () => {
  const rig = new Rig(SMALL.first);
  rig.faultAt = (kind) => (kind === "journal" ? "failLater" : undefined);
  await raidUntil(rig, isKeySpent);
  await restart(rig);
  expect([hallOf(rig).doors[0].open, winsOf(rig), bossesOf(rig)]).toEqual([true, 1, 4]);
});

test("a tick that throws takes the run back no further than its last write, and both sides replay", async () => {
  const rig = new Rig(SMALL.first);
  raid(rig, await rig.enter("Ada"));
  await rig.time.until(() => winsOf(rig) === 2);
  const { runId } = rig.clients[0].welcome;
  poison(rig);
  await rig.time.until(() => !rig.world);
  const ada = await rig.enter("Ada");
  await rig.time.pass(1100);
  expect([winsOf(rig), bossesOf(rig), ada.synced.gold, ada.welcome.runId]).toEqual([2, 3, 20, runId]);
  const { findings } = checkReplay({ rules: rig.rules, segments: replayOf(rig).stretches });
  expect(findings.map(({ kind }) => kind)).toEqual(["threw"]);
});

test("a run that has ended, or been cut off for a minute, is not resumed from its checkpoint", async () => {
  for (const isEnded of [true, false]) {
    const rig = new Rig(SMALL.first);
    const ada = await rig.enter("Ada");
    raid(rig, ada);
    await rig.time.until(() => winsOf(rig) === 1);
    ada.cut(1000);
    if (!isEnded) rig.crash();
    rig.time.stall(LIMITS.resumeSecs * 1000);
    await rig.time.until(() => !rig.world);
    // An ended run stays ended even if the clock makes its checkpoint look recent.
    if (isEnded) rig.time.jump(-LIMITS.resumeSecs * 1000);
    await restart(rig);
    expect([bossesOf(rig), rig.logged("runResumed")]).toEqual([5, []]);
  }
});

test("a damaged checkpoint starts a new run, since the journal may be behind it", async () => {
  const rig = new Rig(SMALL.first);
  await raidUntil(rig, isKeySpent);
  damage(rig.disk.journal.get("checkpoint"), "hall", "ball");
  await restart(rig);
  expect([rig.logged("journalUnreadable").length > 0, rig.logged("runResumed")]).toEqual([true, []]);
});

describe("a deploy between the crash and the resume", () => {
  const isPaid = (before, after) => (after.game?.wins ?? 0) > (before.game?.wins ?? 0);

  test.each(["richer", "tougher"])("keeps a small run, with its boss dead, when it is %s", async (name) => {
    const rig = new Rig(SMALL.first);
    await raidUntil(rig, isPaid);
    const ada = await restart(rig, SMALL[name]);
    await rig.time.pass(100);
    expect([winsOf(rig), bossesOf(rig), ada.synced.gold]).toEqual([1, 4, 10]);
  });

  /** Digging writes on every other tick, so the boss falls between two snapshots. */
  async function paidBetweenSnapshots() {
    const rig = new Rig(LARGE.first);
    const dig = () => {
      rig.session?.room.run?.command({ type: "own", player: 2, name: "gold.dig", fields: {} });
      if (winsOf(rig) === 0 || rig.session) rig.time.after(40, dig);
    };
    dig();
    await raidUntil(rig, (...write) => isPaid(...write) && "checkpoint-inputs" in write[2].checkpoint);
    await rig.time.pass(100);
    return rig;
  }

  test("keeps a large run if its last ticks play and pay as they did", async () => {
    const rig = await paidBetweenSnapshots();
    const { rules } = LARGE.first;
    await restart(rig, { rules: { ...rules, game: { ...rules.game, hash: "A comment has changed." } } });
    expect([bossesOf(rig), rig.logged("journalDropped")]).toEqual([5 - winsOf(rig), []]);
  });

  test.each([
    ["richer", /pay otherwise/],
    ["tougher", /plays otherwise/],
  ])("gives a large run up, and says so, when it is %s", async (name, cause) => {
    const rig = await paidBetweenSnapshots();
    const { earned } = rig.disk.world.game;
    const ada = await restart(rig, LARGE[name]);
    await rig.time.pass(100);
    expect(rig.logged("journalDropped").at(-1).cause).toMatch(cause);
    expect([bossesOf(rig), ada.synced.gold]).toEqual([5, earned.Ada]);
  });
});

test("a checkpoint costs one row for each tick that stores anything, and none in the tide game", async () => {
  const rowsIn = async (rig, play) => {
    const rows = [];
    rig.on("writeWorld", (_, __, ___, { checkpoint = {} }) => rows.push(Object.keys(checkpoint).length));
    play(await rig.enter("Ada"));
    await rig.time.pass(5000);
    return rows;
  };
  const [tide, vault] = [new Rig(), new Rig(LARGE.first)];
  const [none, some] = [
    await rowsIn(tide, (ada) => keepUp(tide, ada, "gatherer")),
    await rowsIn(vault, (ada) => raid(vault, ada, { digs: true })),
  ];
  expect([none.length > 1, Math.max(...none), Math.max(...some)]).toEqual([true, 0, 1]);
});

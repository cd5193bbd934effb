import { describe, expect, onTestFinished, test, vi } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { checkReplay, openReplay } from "../../src/scenario/replay.ts";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { SNAPSHOT_UPGRADES } from "../../src/sim/snapshot.ts";
import { arena } from "./arena.ts";
import { keepUp } from "./rig/habits.ts";
import { replayOf } from "./rig/recording.ts";
import { Rig } from "./rig/rig.ts";
import { midFight, veteran, woundsIn } from "./rig/scenes.ts";
import { worthOf } from "./simulation/checkers.ts";

const HOUR_MS = 3_600_000;

test("a segment is split over rows, even in the middle of a character, and resumes and replays whole", async () => {
  const rig = new Rig({ rowBytes: 7 });
  rig.join("潮潮潮潮潮潮潮");
  await rig.time.pass(2000);
  rig.crash();
  rig.boot();
  rig.join("Bo");
  expect(rig.logged("runResumed")).toMatchObject([{ tick: 100 }]);
  expect(rig.world.players[0].name).toBe("潮潮潮潮潮潮潮");
  expect(checkReplay(openReplay(replayOf(rig)))).toMatchObject({ ok: true, ticks: 100 });
});

test("a cold start reads two rows, and a replay reads a segment only when it is asked for", async () => {
  const rig = new Rig();
  rig.join("Ada");
  await rig.time.pass(45_000);
  rig.crash();
  const read = vi.spyOn(rig.disk, "readJournal");
  rig.boot();
  rig.join("Ada");
  expect([rig.logged("runResumed").length, read.mock.calls.flat()]).toEqual([1, ["newest", "4"]]);

  read.mockClear();
  const [_content, _firstSegment] = rig.session.replay();
  expect(read.mock.results.filter(({ value }) => value)).toHaveLength(1);
});

describe("a snapshot's version", () => {
  function addUpgrade(upgrade) {
    const place = SNAPSHOT_UPGRADES.push(upgrade) - 1;
    onTestFinished(() => void SNAPSHOT_UPGRADES.splice(place));
  }

  test("an older one is upgraded, for a resume and for a replay", async () => {
    const { rig } = await midFight();
    const recorded = replayOf(rig);
    rig.crash();
    addUpgrade((state) => ({ ...state, swingCount: state.swingCount + 1000 }));
    rig.boot();
    rig.join("Ada");
    expect([rig.world.swingCount > 1000, woundsIn(rig).length]).toEqual([true, 1]);
    expect(checkReplay(openReplay(recorded))).toMatchObject({ ok: true, hashes: 0, findings: [] });
  });

  test("a newer one, as after a rollback, is refused by name, and the world opens", async () => {
    addUpgrade((state) => state);
    const { rig } = await midFight();
    const recorded = replayOf(rig);
    rig.crash();
    SNAPSHOT_UPGRADES.pop();
    rig.boot();
    rig.join("Ada");
    expect([rig.logged("journalDropped")[0].cause, rig.world.tick]).toEqual([
      expect.stringContaining("newer Tidehost"),
      1,
    ]);
    expect(openReplay(recorded)).toContain("Update Tidehost");
  });
});

describe("a day after its last run", () => {
  async function played(settings, role) {
    const rig = new Rig({ settings });
    const ada = rig.join("Ada");
    await rig.time.pass(1000);
    if (role) {
      keepUp(rig, ada, role);
      await rig.time.until(() => worthOf(ada.bag) > 0);
    }
    ada.cut(1000);
    rig.time.stall(60_000);
    await rig.time.until(() => !rig.world);
    rig.crash();
    rig.boot();
    return rig;
  }

  test("a journal is deleted, and not a moment before", async () => {
    const rig = await played();
    const world = rig.disk.readWorld();
    rig.time.stall(24 * HOUR_MS - 1000);
    expect([rig.session.expire(), rig.disk.journal.size > 0]).toEqual([false, true]);
    rig.time.stall(1000);
    expect([rig.session.expire(), rig.disk.journal.size, rig.session.expiresAtMs]).toEqual([
      false,
      0,
      undefined,
    ]);
    expect(rig.disk.world).toEqual(world);

    rig.join("Ada");
    await rig.time.pass(1000);
    expect(checkReplay(openReplay(replayOf(rig)))).toMatchObject({ ok: true, ticks: 50 });
  });

  test.each([
    ["goes if nothing in it has changed", { disposable: true }, undefined, true],
    ["stays if a bag has changed", { disposable: true }, "gatherer", false],
    ["stays if it has been given an owner", { disposable: true, ownerTokenHash: "0" }, undefined, false],
  ])("a world of quick join's %s", async (_, settings, role, goes) => {
    const rig = await played(settings, role);
    rig.time.stall(24 * HOUR_MS);
    expect(rig.session.expire()).toBe(goes);
  });

  test("a world of quick join's stays if its game's state has changed, even back to what it was", async () => {
    const game = defineGame({ state: z.object({ lit: z.boolean().default(false) }) });
    game.on("joined", ({ state }) => {
      state.lit = !state.lit;
    });
    const rig = new Rig({
      settings: { disposable: true },
      rules: compileRules(arena, gameRulesOf(game, "")),
    });
    for (const name of ["Ada", "Bo"]) {
      rig.join(name);
      await rig.time.pass(100);
    }
    expect(rig.disk.world.game).toEqual({ lit: false });
    rig.crash();
    rig.boot();
    rig.time.stall(24 * HOUR_MS);
    expect(rig.session.expire()).toBe(false);
  });

  test("a world of quick join's stays if it holds an item, however it is marked", () => {
    const rig = new Rig({ settings: { disposable: true }, members: [veteran("Ada")] });
    rig.time.stall(48 * HOUR_MS);
    expect(rig.session.expire()).toBe(false);
  });

  test("a journal with no pointer and no first segment is deleted too", async () => {
    const rig = await played();
    rig.disk.journal = new Map([["7", rig.disk.newestRow]]);
    rig.boot();
    rig.time.stall(24 * HOUR_MS);
    expect([rig.session.expire(), rig.disk.journal.size]).toEqual([false, 0]);
  });

  test("nothing goes while somebody holds a ticket", async () => {
    const rig = await played({ disposable: true });
    rig.time.stall(24 * HOUR_MS);
    rig.session.admit({ key: "late", name: "Bo" }, undefined);
    expect(rig.session.expire()).toBe(false);
  });
});

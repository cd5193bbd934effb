import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { checkReplay, openReplay } from "../../src/scenario/replay.ts";
import { MOST_WRITTEN_AT_ONCE } from "../../src/session/journal.ts";
import { readSegment, writeSegment } from "../../src/session/segment.ts";
import { hashText } from "../../src/sim/math/hash.ts";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { SNAPSHOT_VERSION } from "../../src/sim/snapshot.ts";
import { field } from "../support/scenario.ts";
import { arena, arenaContent } from "./arena.ts";
import { keepUp } from "./rig/habits.ts";
import { replayOf } from "./rig/recording.ts";
import { Rig } from "./rig/rig.ts";
import { midFight, veteran } from "./rig/scenes.ts";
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
  expect(rig.world.players[0].client.name).toBe("潮潮潮潮潮潮潮");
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

describe("a horde's second is written over the three ticks that follow it", () => {
  const content = arenaContent(({ lands: { islet } }) => {
    Object.assign(islet, { rows: field(48, 32), spawnPoints: { deep: MOST_WRITTEN_AT_ONCE } });
  });
  const rules = compileRules(content);

  async function playedTo(tick) {
    const rig = new Rig({ rules, content });
    keepUp(rig, rig.join("Ada"), "fighter");
    await rig.time.until(() => rig.world.tick === tick);
    expect(rig.world.byId.size).toBeGreaterThan(MOST_WRITTEN_AT_ONCE);
    return rig;
  }

  test.each([
    [102, 50],
    [103, 100],
  ])("so a crash after tick %i resumes at %i", async (crashed, resumed) => {
    const rig = await playedTo(crashed);
    rig.crash();
    rig.boot();
    rig.join("Ada");
    expect(rig.logged("runResumed")).toMatchObject([{ tick: resumed }]);
  });

  test("and holds the state of its own last tick, across segments", async () => {
    const verdict = checkReplay(openReplay(replayOf(await playedTo(553))));
    expect(verdict).toEqual({ ok: true, ticks: 550, hashes: 11, findings: [] });
  });

  test("unless the run ends meanwhile, and then no tick is lost", async () => {
    const rig = await playedTo(101);
    rig.session.room.journal.close(true);
    expect(checkReplay(openReplay(replayOf(rig)))).toEqual({ ok: true, ticks: 101, hashes: 2, findings: [] });
  });
});

describe("a snapshot's version", () => {
  const older = JSON.parse(readFileSync("test/fixtures/replays/0.1.0.json", "utf8"));
  const { state } = older.stretches[1];

  /** A host that starts on the world and the journal's row that Tidehost 0.1.0 would have left at that state. */
  function bootOnOlder(spoil = () => {}) {
    const members = state.players.map(({ name, kit }, place) => ({ ...veteran(name, place + 1), kit }));
    const rig = new Rig({ seed: state.record.seed, members });
    rig.crash();
    rig.time.stall(state.nowMs - rig.time.wallMs);
    Object.assign(rig.disk.world, structuredClone(state.record));
    const latest = JSON.stringify(state);
    const legend = [{ id: "rusher", hp: older.content.enemies.rusher.hp, attacks: [] }];
    const header = { number: 1, writtenAtMs: state.nowMs, release: "0.1.0", dataHash: "", ended: false };
    const seal = hashText(hashText(latest) + JSON.stringify(legend));
    const row = { format: 1, ...header, legend, opening: latest, seconds: [], latest, seal };
    spoil(row);
    rig.disk.journal.set("1", row);
    rig.boot();
    rig.join("Ada");
    return rig;
  }

  test("an older one is upgraded for a resume, and the run is journaled in today's from there", async () => {
    const rig = bootOnOlder();
    expect(rig.logged("runResumed")).toMatchObject([{ tick: state.tick }]);
    expect(rig.world).toMatchObject({
      strikeCount: state.swingCount,
      players: state.players.map(({ id, x, y, hp, name }) => ({ id, x, y, hp, client: { name } })),
      // Both guards had been killed, and a new run would have them back.
      enemies: [],
    });
    await rig.time.pass(1000);
    expect(checkReplay(openReplay(replayOf(rig)))).toEqual({ ok: true, ticks: 50, hashes: 1, findings: [] });
  });

  test("an older one is dropped if the type table beside it is damaged", () => {
    const rig = bootOnOlder((row) => row.legend[0].hp++);
    expect([rig.logged("journalUnreadable")[0].cause, rig.world.tick]).toEqual([
      expect.stringContaining("does not match its hash"),
      1,
    ]);
  });

  test("an older one is upgraded for a replay, which is then held to its digests alone", () => {
    expect(checkReplay(openReplay(older))).toEqual({ ok: true, ticks: 650, hashes: 0, findings: [] });
  });

  test("a newer one, as after a rollback, is refused by name, and the world opens", async () => {
    const { rig } = await midFight();
    rig.crash();
    const row = rig.disk.newestRow;
    const segment = {
      ...readSegment(Buffer.from(row.bytes).toString()),
      snapshotVersion: SNAPSHOT_VERSION + 1,
    };
    row.bytes = writeSegment(segment);
    rig.boot();
    const recorded = replayOf(rig);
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
    rig.session.entrance.admit({ key: "late", name: "Bo" }, undefined);
    expect(rig.session.expire()).toBe(false);
  });
});

import { describe, expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { checkReplay } from "../../src/scenario/replay.ts";
import { dockOf } from "../../src/sim/modules/tide/lands.ts";
import { content as shipped } from "../support/content.ts";
import { arenaContent } from "./arena.ts";
import { damage } from "./rig/disk.ts";
import { keepUp, poison } from "./rig/habits.ts";
import { replayOf } from "./rig/recording.ts";
import { Rig } from "./rig/rig.ts";
import { midFight, refusalOf, woundsIn } from "./rig/scenes.ts";
import { worthOf } from "./simulation/checkers.ts";

const patched = (change) => compileRules(arenaContent(change));
const healthOf = (rig) => rig.world.enemies.map(({ hp }) => hp);

describe("a run that was cut off", () => {
  test("goes on from its last whole second, up to 60 s later", async () => {
    const { rig } = await midFight();
    const { tick } = rig.world;
    const health = healthOf(rig);
    rig.crash();
    await rig.time.pass(58_900);
    rig.boot();
    rig.join("Ada");
    expect(rig.logged("runResumed")).toMatchObject([{ tick: tick - (tick % 50) }]);
    expect(healthOf(rig)).toEqual(health);
    expect(rig.world.players.map((player) => [dockOf(player), player.client.presence])).toEqual([
      [0, "present"],
    ]);
  });

  test("keeps its id for as long as it is resumed, and a fight that begins again has another", async () => {
    const { rig } = await midFight();
    const runIdAfter = async (outageMs) => {
      rig.crash();
      await rig.time.pass(outageMs);
      rig.boot();
      const ada = rig.join("Ada");
      await rig.time.pass(11_000);
      return ada.messages.find(({ type }) => type === "welcome").runId;
    };
    const first = await runIdAfter(1000);
    expect(first).toEqual(expect.any(String));
    expect(await runIdAfter(50_000)).toBe(first);
    expect(await runIdAfter(61_000)).not.toBe(first);
  });

  test("keeps a body safe, and its guard wounded, while its player is on the way", async () => {
    const { rig } = await midFight();
    rig.crash();
    rig.boot();
    rig.join("Bo");
    const [ada] = rig.world.players;
    const before = [ada.hp, healthOf(rig)];
    await rig.time.pass(29_000);
    expect([ada.hp, healthOf(rig)]).toEqual(before);
  });

  test("takes new values, and a wounded guard keeps its share of its health", async () => {
    const { rig } = await midFight();
    const health = healthOf(rig);
    rig.crash();
    rig.boot(
      patched(({ enemies }) => {
        enemies.crab = { ...enemies.rusher };
        enemies.rusher.hp /= 2;
      }),
    );
    const ada = rig.join("Ada");
    await rig.time.pass(0);
    expect(healthOf(rig)).toEqual(health.map((hp) => Math.floor(hp / 2)));
    expect(ada.view.enemies.map(({ type }) => type)).toEqual(["rusher", "rusher"]);
  });

  test("keeps its tactical guards' wounds, and both sides of the restart replay", async () => {
    const rules = patched((content) => {
      Object.assign(content, { ai: shipped.ai, enemies: shipped.enemies });
      content.lands.islet.guardArchetypesByBand = { mid: ["brute"], deep: ["archer"] };
    });
    const { rig } = await midFight({ rules });
    const health = healthOf(rig);
    rig.crash();
    rig.boot();
    const ada = rig.join("Ada");
    expect([rig.logged("runResumed").length, healthOf(rig)]).toEqual([1, health]);
    keepUp(rig, ada, "fighter");
    await rig.time.pass(12_000);
    const { stretches } = replayOf(rig);
    expect([stretches.length, checkReplay({ rules, segments: stretches }).findings]).toEqual([3, []]);
  });

  test("does not land a harvest swing again that the journal saw in its windup", async () => {
    const rig = new Rig();
    const stop = keepUp(rig, rig.join("Ada"), "gatherer");
    await rig.time.until(() => rig.world.tick % 50 === 0 && rig.world.players[0]?.phase === "telegraph");
    const stored = () => worthOf(rig.disk.world.members[0].kit);
    const paid = stored() + 1;
    await rig.time.until(() => stored() === paid);
    stop();
    rig.crash();
    rig.boot();
    const ada = rig.join("Ada");
    await rig.time.pass(1000);
    expect([worthOf(ada.bag), stored()]).toEqual([paid, paid]);
  });

  test("can be harvested, on a land whose docking had yet to be written", async () => {
    const rig = new Rig({ pace: { windowSecs: 20, absentSecs: 0, graceSecs: 0, preloadSecs: 0 } });
    rig.join("Ada");
    await rig.time.pass(19_900);
    rig.useUpSpareWrites();
    await rig.time.pass(1200);
    rig.crash();
    expect(rig.disk.world.dockings).toMatchObject([{ cycle: 0 }]);
    rig.boot();
    keepUp(rig, rig.join("Ada"), "gatherer");
    await rig.time.pass(8000);
    expect(rig.logged("runResumed")).toMatchObject([{ tick: 1050 }]);
    expect(rig.disk.world.dockings).toMatchObject([
      { cycle: 1, harvested: expect.arrayContaining([expect.any(Number)]) },
    ]);
  });

  test("does not refill a land that the world has left behind, where the journal is behind", async () => {
    const { rig } = await midFight();
    rig.crash();
    const dockings = [{ ...rig.disk.world.dockings[0], cycle: 1 }];
    rig.disk.world.dockings = dockings;
    rig.boot();
    rig.join("Ada");
    expect([rig.logged("runResumed").length, rig.world.record.dockings]).toEqual([1, dockings]);
  });

  test("forgets each player whom the world has lost, and still takes the next one's bag from it", async () => {
    const rig = new Rig();
    for (const name of ["Ada", "Bo", "Cy"]) rig.join(name);
    await rig.time.pass(1100);
    rig.crash();
    const [kept] = rig.disk.world.members.splice(0).slice(2);
    const kit = { slots: [{ item: "flint", count: 3 }], weapon: null, armor: null };
    rig.disk.world.members.push({ ...kept, kit });
    rig.boot();
    rig.join("Cy");
    expect(rig.logged("runResumed")).toHaveLength(1);
    expect(rig.world.players.map(({ client }) => [client.name, worthOf(client.kit)])).toEqual([
      ["Cy", worthOf(kit)],
    ]);
  });

  test("takes each bag from the world, where the journal is behind", async () => {
    const { rig } = await midFight();
    rig.crash();
    rig.disk.world.members[0].kit.slots = [{ item: "driftwood", count: 3 }];
    rig.boot();
    const ada = rig.join("Ada");
    await rig.time.pass(0);
    expect(rig.logged("runResumed")).toHaveLength(1);
    expect(ada.bag.slots[0]).toEqual({ item: "driftwood", count: 3 });
  });
});

describe("a journal is dropped, and the world is untouched,", () => {
  const edit = (change) => (rig) => void change(rig.disk.newestRow);
  const rename = (record, from, to) => {
    record[to] = record[from];
    delete record[from];
  };

  test.each([
    ["is 60 s old", undefined, (rig) => rig.time.stall(60_000)],
    ["is from an hour ahead", undefined, (rig) => rig.time.jump(-3_600_000)],
    ["has an unknown format", "journalUnreadable", edit((row) => row.format++)],
    ["is no journal at all", "journalUnreadable", (rig) => void rig.disk.journal.set("0", "\u0000rubbish")],
    ["has one digit wrong", "journalUnreadable", edit((row) => damage(row, '"hp":140', '"hp":141'))],
    ["is cut short", "journalUnreadable", edit((row) => (row.bytes = row.bytes.slice(0, -99)))],
    [
      "has lost a row",
      "journalUnreadable",
      edit((row) => Object.assign(row, { rows: 2, bytes: row.bytes.slice(0, 999) })),
    ],
    ["has a damaged type table", "journalUnreadable", edit((row) => damage(row, '"types":[', '"types":[0,'))],
    [
      "is about an enemy that is gone",
      "journalDropped",
      () =>
        patched(({ enemies, lands }) => {
          rename(enemies, "rusher", "crab");
          lands.islet.guardArchetypesByBand = { mid: ["crab"], deep: ["crab"] };
        }),
    ],
  ])("if it %s", async (_, logged, spoil) => {
    const { rig } = await midFight();
    rig.crash();
    const before = rig.disk.readWorld();
    rig.boot(spoil(rig));
    rig.join("Ada");
    expect([rig.world.tick, rig.world.enemies.length, woundsIn(rig)]).toEqual([1, 2, []]);
    expect(rig.disk.world).toEqual(before);
    expect(rig.logs.find(({ level }) => level === "warn")?.event).toBe(logged);

    // The new run's journal takes its place.
    await rig.time.pass(1000);
    rig.crash();
    rig.boot();
    rig.join("Ada");
    expect(rig.logged("runResumed")).toMatchObject([{ tick: 50 }]);
  });

  test("if it is about a land that is gone, but for the land that docks in its place", async () => {
    const { rig } = await midFight();
    rig.crash();
    const before = rig.disk.readWorld();
    rig.boot(
      patched(({ lands, tide, items }) => {
        rename(lands, "islet", "reef");
        tide.startingLand = "reef";
        items.driftwood.source = "reef";
      }),
    );
    rig.join("Ada");
    expect(rig.logged("journalDropped")[0].cause).toContain('no land "islet"');
    expect(rig.disk.world).toEqual({
      ...before,
      knownLands: ["islet", "reef"],
      dockings: [...before.dockings, { dock: 0, cycle: 0, template: "reef", harvested: [] }],
    });
  });
});

describe("a tick that throws", () => {
  test("is logged with what repeats it, and players come back to the second before", async () => {
    const { rig, ada } = await midFight();
    const tick = rig.world.tick + 1;
    const health = healthOf(rig);
    poison(rig);
    await rig.time.pass(20);
    expect([ada.errors, ada.closed]).toEqual([["unavailable"], 1012]);
    expect(rig.logged("tickFailed")).toMatchObject([
      {
        tick,
        seed: "rig",
        dataHash: rig.rules.content.dataHash,
        inputs: { commands: [{ name: "Poison" }] },
        error: expect.stringMatching(/TypeError.*\n +at /),
      },
    ]);
    rig.join("Ada");
    expect(tick - rig.world.tick).toBeLessThan(50);
    expect(healthOf(rig)).toEqual(health);
  });

  test("a second time gives up the run for a new one", async () => {
    const { rig } = await midFight();
    for (let failures = 0; failures < 2; failures++) {
      poison(rig);
      await rig.time.pass(20);
      rig.join("Ada");
    }
    expect([rig.world.tick, woundsIn(rig)]).toEqual([1, []]);
  });

  test("every time is tried once a minute, and play returns when it stops", async () => {
    const { rig } = await midFight();
    const failEverySecondFor = async (secs) => {
      for (let left = secs; left > 0; left--) {
        if (!refusalOf(rig, "Ada")) rig.connect("Ada");
        if (rig.world) poison(rig);
        await rig.time.pass(1000);
      }
      return rig.logged("tickFailed").length;
    };
    const early = await failEverySecondFor(100);
    expect((await failEverySecondFor(610)) - early).toBe(10);
    expect(refusalOf(rig, "Ada")).toBe("unavailable");
    await rig.time.pass(60_000);
    const ada = rig.join("Ada");
    await rig.time.pass(1000);
    expect([ada.closed, rig.world.tick]).toEqual([undefined, 51]);
  });
});

import { describe, expect, test } from "vitest";
import { keepUp } from "./rig/habits.ts";
import { replayOf } from "./rig/recording.ts";
import { Rig } from "./rig/rig.ts";
import { midFight, refusalOf } from "./rig/scenes.ts";
import { worthOf } from "./simulation/checkers.ts";

const storedKit = (rig) => rig.disk.world.members[0].kit;

describe("when the world is written", () => {
  test("five harvests in one tick are one transaction, and it comes before any word of them", async () => {
    const rig = new Rig();
    const clients = ["A", "B", "C", "D", "E"].map((name) => rig.join(name));
    await rig.time.pass(100);
    const ticks = new Map();
    const note = (what) => ticks.set(rig.world.tick, [...(ticks.get(rig.world.tick) ?? []), what]);
    rig.on("writeWorld", () => note("write"));
    rig.on("send", (_, { type }) => note(type));
    rig.on("sendState", () => note("frame"));
    for (const client of clients) keepUp(rig, client, "gatherer");
    await rig.time.until(() => worthOf(storedKit(rig)) > 0);
    const five = (what) => Array(5).fill(what);
    expect([...ticks.values()].filter((all) => all.includes("write"))).toEqual([
      ["write", ...five("bag"), ...five("frame")],
    ]);
  });

  test("wear waits 30 s and no longer", async () => {
    const { rig, ada } = await midFight();
    expect(ada.bag.weapon.durability).toBeLessThan(40);
    // The first hit landed 1.5 s ago.
    await rig.time.pass(28_400);
    expect(storedKit(rig).weapon.durability).toBe(40);
    await rig.time.pass(100);
    expect(storedKit(rig).weapon).toEqual(ada.bag.weapon);
  });

  test("wear is saved when its player leaves", async () => {
    const { rig, ada } = await midFight();
    ada.cut();
    await rig.time.pass(20);
    expect(storedKit(rig).weapon.durability).toBe(ada.bag.weapon.durability);
    expect(storedKit(rig).weapon.durability).toBeLessThan(40);
  });

  test("play that changes nothing lasting writes a row a second and one for each segment, in a ring of ten minutes", async () => {
    const rig = new Rig();
    rig.join("Ada");
    const { counters } = rig.session.status();
    const before = counters.rowsWritten;
    await rig.time.pass(660_000);
    expect(counters.rowsWritten - before).toBe(660 + 66);
    expect(rig.disk.journal.size).toBe(62);
    const ticks = replayOf(rig).stretches.flatMap((segment) => segment.ticks);
    expect(ticks).toHaveLength(10 * 60 * 50);
  });
});

describe("when storage fails", () => {
  test("a harvest that cannot be saved is never announced, and players are told why", async () => {
    const rig = new Rig();
    const ada = rig.join("Ada", { format: "json" });
    const before = rig.disk.readWorld();
    rig.faultAt = () => "fail";
    keepUp(rig, ada, "gatherer");
    await rig.time.until(() => ada.closed);
    expect(ada.closed).toBe(1012);
    expect(ada.messages.at(-1)).toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("could not be saved"),
    });
    expect([worthOf(ada.bag), ada.view.lands[0].harvested]).toEqual([0, []]);
    expect(rig.disk.world).toEqual(before);
    expect(rig.logged("saveFailed")).toMatchObject([
      { level: "error", error: expect.stringContaining("SQLITE_FULL") },
    ]);

    rig.faultAt = () => undefined;
    const back = rig.join("Ada");
    keepUp(rig, back, "gatherer");
    await rig.time.until(() => worthOf(storedKit(rig)) > 0);
  });

  test("a newcomer who cannot be stored is told so, and those who play go on", async () => {
    const { rig, ada } = await midFight();
    rig.faultAt = () => "fail";
    const bo = rig.join("Bo");
    await rig.time.pass(100);
    expect([bo.errors, bo.closed, ada.closed]).toEqual([["unavailable"], 1012, undefined]);
  });

  test.each(["fail", "failLater"])(
    "a journal that is refused (%s) stops nothing, is logged once in ten seconds, and is not counted",
    async (fault) => {
      const rig = new Rig();
      rig.faultAt = (kind) => kind === "journal" && fault;
      const ada = rig.join("Ada");
      const { rowsWritten } = rig.session.status().counters;
      await rig.time.pass(20_000);
      expect(rig.session.status().counters.rowsWritten).toBe(rowsWritten);
      expect([ada.closed, rig.world.tick]).toEqual([undefined, 1001]);
      expect(rig.logged("journalFailed")).toHaveLength(2);
    },
  );

  test("a world whose storage is full can still be exported", async () => {
    const { rig } = await midFight();
    rig.faultAt = () => "fail";
    expect(rig.session.backup().world.players).toMatchObject([{ name: "Ada" }]);
  });

  test("a change by the owner that cannot be saved is refused, and does not hold", () => {
    const rig = new Rig();
    rig.faultAt = () => "fail";
    expect(() => rig.session.changeAccess({ locked: true })).toThrow("could not be saved");
    expect(refusalOf(rig, "Ada")).toBeUndefined();
  });
});

import { describe, expect, test } from "vitest";
import { keepUp } from "./rig/habits.ts";
import { Rig } from "./rig/rig.ts";
import { midFight, refusalOf, woundsIn } from "./rig/scenes.ts";

const HOUR = 3_600_000;

async function alone() {
  const rig = new Rig({ maxPlayers: 1 });
  const ada = rig.join("Ada");
  await rig.time.pass(100);
  return { rig, time: rig.time, ada };
}

describe("seats", () => {
  test("a dropped player's seat is kept for 30 s", async () => {
    const { rig, time, ada } = await alone();
    ada.close(1006);
    await time.pass(29_990);
    expect(refusalOf(rig, "Bo")).toBe("sessionFull");
    await time.pass(10);
    expect(refusalOf(rig, "Bo")).toBeUndefined();
  });

  test.each([1000, 1001, 1005])("a close with code %i frees the seat at once", async (code) => {
    const { rig, time, ada } = await alone();
    ada.close(code);
    await time.pass(0);
    expect(refusalOf(rig, "Bo")).toBeUndefined();
  });

  test("a clock that steps back an hour does not keep a seat for an hour", async () => {
    const { rig, time, ada } = await alone();
    ada.cut();
    time.jump(-HOUR);
    expect(refusalOf(rig, "Bo")).toBe("sessionFull");
    await time.pass(30_000);
    expect(refusalOf(rig, "Bo")).toBeUndefined();
  });

  test("after a restart, those who were playing have 30 s to take their seats back", async () => {
    const { rig } = await midFight({ maxPlayers: 1 });
    rig.crash();
    rig.boot();
    await rig.time.pass(29_990);
    expect(refusalOf(rig, "Bo")).toBe("sessionFull");
    await rig.time.pass(10);
    expect(refusalOf(rig, "Bo")).toBeUndefined();
  });

  test("a second restart promises no seat to a body that has outlasted its own", async () => {
    const { rig } = await midFight({ maxPlayers: 1 });
    rig.crash();
    rig.boot();
    await rig.time.pass(30_000);
    rig.join("Bo");
    await rig.time.pass(1500);
    expect(rig.world.players.map(({ client }) => client.presence)).toEqual(["awaited", "present"]);
    rig.crash();
    rig.boot();
    expect([refusalOf(rig, "Ada"), refusalOf(rig, "Bo")]).toEqual(["sessionFull", undefined]);
  });
});

describe("sockets", () => {
  test("60 s of silence closes a socket with 4005", async () => {
    const { time, ada } = await alone();
    ada.acks = false;
    await time.pass(59_800);
    expect(ada.closed).toBeUndefined();
    await time.pass(700);
    expect(ada.closed).toBe(4005);
  });

  test("a player who only acks for 15 minutes is closed with 4007, and one who acts is not", async () => {
    const rig = new Rig();
    const [ada, bo] = [rig.join("Ada"), rig.join("Bo")];
    await rig.time.pass(15 * 60_000 - 100);
    bo.send({ type: "dash", aim: [1, 0] });
    expect(ada.closed).toBeUndefined();
    await rig.time.pass(600);
    expect([ada.closed, bo.closed]).toEqual([4007, undefined]);
  });

  test.each([HOUR, -HOUR])("a clock that jumps by %i ms closes no socket, and stops no walk", async (ms) => {
    const { rig, time, ada } = await alone();
    time.jump(ms);
    const { x, y, epoch } = ada.me;
    // Twenty units to and fro: four times what a player can have saved up.
    for (let step = 1; step <= 50; step++) {
      ada.send({ type: "move", x: x - 0.4 * (step % 2), y, epoch });
      await time.pass(100);
    }
    expect([ada.closed, ada.me.epoch]).toEqual([undefined, epoch]);
    expect(rig.world.tick).toBeGreaterThanOrEqual(255);
  });

  test("a reader 4 s behind is sent nothing more, and then the present, with its bag", async () => {
    const { rig, ada } = await midFight();
    const sent = [];
    rig.on("sendState", () => sent.push(rig.world.tick));
    const stalledAt = ada.tick;
    ada.stall(20_000, ["down"]);
    await rig.time.pass(19_990);
    expect(sent.at(-1) - stalledAt).toBeLessThanOrEqual(4 * 50 + 25);
    await rig.time.pass(1100);
    expect(ada.errors).toEqual(["paused"]);
    expect(rig.world.tick - ada.tick).toBeLessThanOrEqual(25);
    expect(ada.messages.at(-1).type).toBe("bag");
  });

  test("a client that never acks is sent 4 MiB and no more", async () => {
    const rig = new Rig();
    const ada = rig.join("Ada", { format: "json" });
    ada.acks = false;
    await rig.time.pass(0);
    const { x, y, epoch } = ada.me;
    for (let step = 0; step < 10_000 && ada.errors.length === 0; step++) {
      ada.send({ type: "move", x: x - 0.2 * (step % 2), y, epoch });
      await rig.time.pass(60);
    }
    expect(ada.errors).toEqual(["paused"]);
    await rig.time.pass(5000);
    expect(rig.session.status().counters.bytesOut / 2 ** 20).toBeCloseTo(4, 2);
  });

  test("while one client floods, one stalls and one sends rubbish, another gets 50 frames a second", async () => {
    const rig = new Rig();
    const [ada, staller] = ["Ada", "Bo"].map((name) => rig.join(name));
    await rig.time.pass(1000);
    staller.stall(60_000);
    const ticks = [];
    rig.on("seeState", (client) => client === ada && ticks.push(client.tick));
    const pests = { Flood: '{"type":"ping","sent":1}', Rubbish: "{" };
    const sockets = {};
    for (let tick = 0; tick < 250; tick++) {
      // Each pest is closed and joins again in every tick, which makes every tick news.
      for (const [name, message] of Object.entries(pests)) {
        if (!sockets[name]?.isOpenAtHost) sockets[name] = rig.join(name);
        for (let i = 0; i < 500; i++) sockets[name].listener.message(message);
      }
      await rig.time.pass(20);
    }
    expect(ticks).toEqual(Array.from({ length: 250 }, (_, index) => 52 + index));
    expect([ada.errors, ada.closed]).toEqual([[], undefined]);
    expect(new Set(rig.clients.map(({ closed }) => closed))).toEqual(new Set([undefined, 4003, 4004]));
  });

  test("commands that sat in a link for longer than a pause are not played", async () => {
    const { rig, time, ada } = await alone();
    await time.pass(1000);
    ada.stall(8000, ["up"]);
    for (let swing = 0; swing < 7; swing++) {
      ada.send({ type: "strike", swing, aim: [1, 0] });
      await time.pass(1000);
    }
    await time.pass(3000);
    expect(rig.world.strikeCount).toBe(0);
    ada.send({ type: "strike", swing: 7, aim: [1, 0] });
    await time.pass(40);
    expect(rig.world.strikeCount).toBe(1);
  });
});

describe("the loop", () => {
  test("after a stall of a second, 5 ticks run at once and 45 are dropped", async () => {
    const { rig, time } = await alone();
    const before = rig.world.tick;
    time.stall(1000);
    await time.pass(0);
    expect(rig.world.tick - before).toBe(5);
    expect(rig.session.status().counters).toMatchObject({ lateTicks: 4, droppedTicks: 45 });
    await time.pass(1000);
    expect(rig.world.tick - before).toBe(55);
  });

  test("late timers and repeated alarms leave the rate at 50 ticks a second", async () => {
    const { rig, time } = await alone();
    const before = rig.world.tick;
    rig.timerLagMs = () => 7;
    for (let alarm = 0; alarm < 3; alarm++) rig.session.watch();
    await time.pass(20_010);
    expect(rig.world.tick - before).toBe(1000);
  });

  test("a run ends 60 s after its last player, and the next has every guard back", async () => {
    const { rig, ada } = await midFight();
    const guards = rig.world.enemies.map(({ id }) => id);
    keepUp(rig, ada, "fighter");
    await rig.time.until(() => rig.world.enemies.length < guards.length);
    ada.cut(1000);
    await rig.time.pass(59_900);
    expect(rig.session.status().running).toBe(true);
    await rig.time.pass(700);
    expect(rig.session.status().running).toBe(false);
    rig.crash();
    rig.boot();
    rig.join("Ada");
    expect(rig.world.tick).toBe(1);
    expect(rig.world.enemies.map(({ id }) => id)).toEqual(guards);
    expect(woundsIn(rig)).toEqual([]);
  });
});

import { describe, expect, test } from "vitest";
import { commandFrom, parseClientMessage } from "../../src/protocol/client-messages.ts";
import { playerStateOf } from "../../src/sim/core/caster.ts";
import { NO_OBJECT } from "../../src/sim/core/entity.ts";
import { field, run, stage } from "../support/scenario.ts";
import {
  anvil,
  dash,
  dummy,
  EAST,
  enemy,
  host,
  line,
  NORTH,
  named,
  POST,
  player,
  strike,
  walk,
} from "./builders.ts";

const yard = { map: field(20), set: POST, players: [player("a", 5.5, 5.5)], enemies: [dummy("d", 6.5, 5.5)] };
const states = (played) => played.all("playerState").map(({ tick, state }) => `${tick} ${state}`);

describe("the swing", () => {
  test("it winds up for 120 ms, is active for 80, lands, and recovers for 200", () => {
    const played = run({ ...yard, ticks: 40, script: [strike(10)] });
    expect(states(played)).toEqual(["10 windup", "16 active", "20 recovery", "30 idle"]);
    expect(played.ticksOf("swingLanded")).toEqual([20]);
  });

  test("the time to landing is rounded up to a tick", () => {
    const set = { ...POST, "combat.swingWindupMs": 121 };
    expect(run({ ...yard, set, ticks: 40, script: [strike(10)] }).ticksOf("swingLanded")).toEqual([21]);
  });

  test("no swing starts until the last has recovered", () => {
    const script = [10, 12, 17, 29, 30].map((tick) => strike(tick));
    expect(run({ ...yard, ticks: 60, script }).ticksOf("swingLanded")).toEqual([20, 40]);
  });

  test("nothing scales a player's speed: they walk 5 u a second, swinging or not", () => {
    const script = [walk(1, "a", 5.5, 19), strike(5), strike(25)];
    expect(run({ ...yard, ticks: 50, script }).player("a").y).toBe(10.5);
  });
});

describe("the dash", () => {
  test("it goes 3 u in 200 ms", () => {
    const played = stage({ ...yard, script: [dash(10, "a", NORTH)] });
    expect(played.until(10).player("a").y).toBe(5.5);
    expect(played.until(15).player("a").y).toBe(4);
    expect(played.until(30).player("a").y).toBe(2.5);
    expect(states(played)).toEqual(["10 dashing", "20 idle"]);
  });

  test("a wall stops it", () => {
    const played = run({ ticks: 30, map: ["..#...."], players: [player("a", 0.5, 0.5)], script: [dash(1)] });
    expect(played.player("a").x).toBeCloseTo(2 - 0.35, 1);
  });

  test("its 800 ms cooldown runs from its start", () => {
    const played = run({ ...yard, ticks: 70, script: [dash(10), dash(49), dash(50)] });
    expect(played.ticksOf("playerState", { state: "dashing" })).toEqual([10, 50]);
  });

  test.each([
    [10, 90],
    [11, 100],
    [20, 100],
    [21, 90],
  ])("it protects the ten ticks after its stamp: stamped on %i, a slam on 21 leaves %i HP", (tick, hp) => {
    const played = run({
      ...yard,
      ticks: 25,
      set: anvil({ radius: 9 }),
      enemies: [enemy("e", "anvil", 6.5, 5.5)],
      script: [dash(tick)],
    });
    expect(played.player("a").hp).toBe(hp);
  });

  test("it cancels a windup", () => {
    const set = { ...POST, "movement.dashDistance": 0 };
    const played = run({ ...yard, set, ticks: 40, script: [strike(10), dash(15)] });
    expect(states(played)).toEqual(["10 windup", "15 dashing", "25 idle"]);
    expect(played.all("swingLanded")).toEqual([]);
  });

  test.each([16, 19, 20, 29])("it cannot cancel a swing that is past its windup, on tick %i", (tick) => {
    const played = run({ ...yard, ticks: 40, script: [strike(10), dash(tick)] });
    expect(played.ticksOf("swingLanded")).toEqual([20]);
    expect(played.all("playerState", { state: "dashing" })).toEqual([]);
  });

  test("no swing starts during it", () => {
    const played = run({ ...yard, ticks: 22, script: [dash(10), strike(19), strike(20)] });
    expect(played.ticksOf("playerState", { state: "windup" })).toEqual([20]);
  });
});

describe("the host's side", () => {
  function hostOf(file = yard) {
    const { world } = stage(file);
    const send = (tick, ...commands) =>
      host(world, tick, {
        commands: commands.map((command) => ({ player: world.players[0].id, ...command })),
      });
    return { world, send, me: world.players[0] };
  }
  const swing = (number) => ({ type: "strike", swing: number, aim: EAST, node: NO_OBJECT });
  const landings = (events) => named(events, "swingLanded").map(({ tick }) => tick);

  test("a strike carries no tick: the host stamps it on arrival", () => {
    const { send, me } = hostOf();
    const message = parseClientMessage(JSON.stringify({ type: "strike", swing: 1, aim: EAST, tick: 3 }));
    const command = commandFrom(me.id, message);
    expect(Object.keys(command).sort()).toEqual(["aim", "node", "player", "swing", "type"]);
    send(17, command);
    expect(landings(send(40))).toEqual([27]);
  });

  test("a revoke that arrives before the swing lands stops it", () => {
    const { send } = hostOf();
    send(10, swing(1));
    expect(landings([...send(19, { type: "revoke", swing: 1 }), ...send(40)])).toEqual([]);
  });

  test("a late revoke changes nothing", () => {
    const [revoked, plain] = [hostOf(), hostOf()];
    for (const { send } of [revoked, plain]) send(10, swing(1));
    expect(landings(revoked.send(20, { type: "revoke", swing: 1 }))).toEqual([20]);
    plain.send(20);
    expect(revoked.me).toEqual(plain.me);
    expect(revoked.world.enemies).toEqual(plain.world.enemies);
  });

  test("a swing's number is its player's alone: another player's revoke misses it", () => {
    const { world, send } = hostOf({ ...yard, players: [player("a", 5.5, 5.5), player("b", 9.5, 9.5)] });
    const other = { player: world.players[1].id };
    send(10, swing(1), { ...swing(1), ...other });
    send(12, { type: "revoke", swing: 1, ...other });
    expect(landings(send(40))).toEqual([20]);
  });

  test("a repeated swing number is dropped, until the player connects again", () => {
    const { send, me } = hostOf();
    send(10, swing(1));
    send(40, swing(1));
    expect(landings(send(60))).toEqual([]);
    send(70, { type: "join", name: "a", kit: me.client.kit }, swing(1));
    expect(landings(send(90))).toEqual([80]);
  });

  test("pressing on every tick gains at most one action over any length of time", () => {
    for (const [press, state, ticksEach] of [
      [swing, "windup", 20],
      [() => ({ type: "dash", aim: EAST }), "dashing", 40],
    ]) {
      const { send } = hostOf({ ...yard, enemies: [] });
      const events = Array.from({ length: 2000 }, (_, i) => send(i + 1, press(i))).flat();
      const count = named(events, "playerState").filter((event) => event.state === state).length;
      expect(count - 2000 / ticksEach).toBeOneOf([0, 1]);
    }
  });

  test("jitter costs an honest player no strike", () => {
    const { send } = hostOf();
    const delays = [7, 0, 6, 1, 7, 7, 0, 0, 5, 0];
    const events = delays.flatMap((delay, i) => send(1 + i * 20 + delay, swing(i)));
    expect(landings([...events, ...send(300)])).toEqual(delays.map((delay, i) => 11 + i * 20 + delay));
  });

  test("client and host agree on the player's state on every tick", () => {
    const script = [
      strike(1),
      dash(4),
      strike(14),
      strike(34),
      dash(54),
      line(60, "a", "release"),
      strike(70),
    ];
    const seen = new Set();
    stage({ ...yard, script }).until(100, ({ play, player }) => {
      expect(playerStateOf(play.seats[0].predicted)).toBe(playerStateOf(player("a")));
      seen.add(playerStateOf(player("a")));
    });
    expect(seen.size).toBe(5);
  });
});

import { expect, test } from "vitest";
import { field, stage } from "../support/scenario.ts";
import { anvil, dash, EAST, enemy, host, player, walk } from "./builders.ts";

function mover(map = field(200, 3), more = {}) {
  const { world } = stage({ map, players: [player("a", 1.5, 1.5, more), player("b", 0.5, 0.5)] });
  const [me] = world.players;
  const report = (x, y = 1.5, epoch = me.client.epoch) =>
    host(world, world.tick + 1, { moves: [{ player: me.id, x, y, epoch }] });
  return { world, me, report, firstEpoch: me.client.epoch };
}

test("a move that is too long is refused, and raises the epoch", () => {
  const { me, report, firstEpoch } = mover();
  report(20);
  expect(me).toMatchObject({ x: 1.5, client: { epoch: firstEpoch + 1 } });
});

test("a move with an older epoch is dropped", () => {
  const { me, report, firstEpoch } = mover();
  report(1.6, 1.5, firstEpoch - 1);
  expect(me).toMatchObject({ x: 1.5, client: { epoch: firstEpoch } });
});

test.each([
  ["into a wall", 2.5],
  ["through a wall", 3.5],
  ["off the land", -0.5],
  ["to no place at all", Number.NaN],
])("a move %s is refused", (_where, x) => {
  const { me, report, firstEpoch } = mover(["..#..", "..#..", "..#.."]);
  report(x);
  expect(me).toMatchObject({ x: 1.5, client: { epoch: firstEpoch + 1 } });
});

test("a second of walking may arrive in one bunch", () => {
  const { world, me, firstEpoch } = mover();
  const moves = Array.from({ length: 20 }, (_, i) => ({
    player: me.id,
    x: 1.75 + i / 4,
    y: 1.5,
    epoch: firstEpoch,
  }));
  host(world, 50, { moves });
  expect(me).toMatchObject({ x: 6.5, client: { epoch: firstEpoch } });
});

test("a dash may arrive in that bunch too", () => {
  const { world, me, firstEpoch } = mover();
  // 800 ms of walking are 4 u, and the dash is 3 more.
  const moves = [2.5, 3.5, 6.5, 7.5, 8.5].map((x) => ({ player: me.id, x, y: 1.5, epoch: firstEpoch }));
  host(world, 50, { moves, commands: [{ type: "dash", player: me.id, aim: EAST }] });
  expect(me).toMatchObject({ x: 8.5, client: { epoch: firstEpoch } });
});

test("claiming a dash with every move gains no more than dashing whenever it is ready", () => {
  const { world, me } = mover();
  for (let tick = 1; tick <= 1000; tick++) {
    const moves = [{ player: me.id, x: me.x + 0.3, y: 1.5, epoch: me.client.epoch }];
    host(world, tick, { moves, commands: [{ type: "dash", player: me.id, aim: EAST }] });
  }
  // 20 s of walking, the bank, and 2 u for each of 26 dashes and for the one that is owed.
  expect(me.x - 1.5).toBeLessThanOrEqual(5.1 * 20 + 5 + 2 * 27);
});

test("a player who is thrown further than a dash in one step is not overruled", () => {
  const played = stage({
    map: field(20, 3),
    set: anvil({ knockback: { distance: 8, secs: 0.02 } }),
    players: [player("a", 5.5, 1.5)],
    enemies: [enemy("e", "anvil", 4.5, 1.5)],
  });
  const { epoch } = played.player("a").client;
  expect(played.until(22).player("a")).toMatchObject({ x: 13.5, client: { epoch } });
});

test.each([
  ["standing", {}, 5],
  ["downed", { hp: 0 }, 1],
])("claiming double speed while %s gains no more than the bank", (_state, more, speed) => {
  const { me, report } = mover(undefined, more);
  for (let tick = 0; tick < 1000; tick++) report(me.x + (2 * speed) / 50);
  expect(me.x - 1.5).toBeGreaterThan(speed * 19);
  expect(me.x - 1.5).toBeLessThan((speed + 0.1) * 20 + 5);
});

test("an honest client is never overruled: round corners, dashing whenever it can, or crawling", () => {
  const map = field(60).map((row, y) =>
    [...row].map((cell, x) => (x % 5 === 3 && y % 4 === 3 ? "#" : cell)).join(""),
  );
  const script = Array.from({ length: 36 }, (_, i) => [
    walk(1 + i * 40, "a", 30 + 28 * Math.cos(i), 30 + 28 * Math.sin(i)),
    dash(1 + i * 40, "a", [Math.cos(i), Math.sin(i)]),
  ]).flat();
  const crawlers = [0.2, 0.5, 0.785].map((angle, i) => ({ id: `c${i}`, angle }));
  const played = stage({
    map: [...map, ...field(60, 30)],
    players: [player("a", 30.5, 30.5), ...crawlers.map(({ id }) => player(id, 1, 61, { hp: 0 }))],
    script: [
      ...script,
      ...crawlers.map(({ id, angle }) => walk(1, id, 1 + 40 * Math.cos(angle), 61 + 40 * Math.sin(angle))),
    ],
  });
  const epochs = () => played.world.players.map(({ client }) => client.epoch);
  const before = epochs();
  played.until(1450);
  expect(epochs()).toEqual(before);
});

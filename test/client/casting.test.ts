// The SDK's casts and projectiles, against a real session on a fake clock.

import { describe, expect, test } from "vitest";
import { distance } from "../../src/sim/math/vector.ts";
import { scripted } from "../areas/support.ts";
import { rangeRules } from "./range.ts";
import { onFakeClock } from "./support.ts";

const EAST = { x: 1, y: 0 };
const SOUTH = { x: 0, y: 1 };
const NETWORK = { roundTripMs: 140, jitterMs: 30 };
const rules = rangeRules();

async function enter(chosen = rules, options = {}) {
  const stage = onFakeClock({ rules: chosen, network: NETWORK });
  const game = await stage.join("Ada", options);
  await stage.pass(700);
  const heard = [];
  game.on("event", (event) => heard.push(event));
  game.on("error", ({ code }) => heard.push({ event: "error", code }));
  const status = (id) => game.abilities.find((ability) => ability.id === id);
  return { stage, game, status, all: (name) => heard.filter(({ event }) => event === name) };
}

/** What `read` gives on each frame of a 100 Hz display. */
async function film(stage, ms, read) {
  const frames = [];
  for (let left = ms; left > 0; left -= 10) {
    await stage.pass(10);
    frames.push(read());
  }
  return frames;
}

const stepsOf = (values) => values.slice(1).map((value, i) => value - values[i]);

describe.each(["binary", "json"])("over %s", (format) => {
  test("a cast's windup, cooldown and cost show within a tick, and the host's word never makes them jump", async () => {
    const { stage, game, status } = await enter(rules, { format });
    expect(game.me).toMatchObject({ class: "mage", energy: 100 });
    game.cast("bolt", SOUTH);
    await stage.pass(21);
    expect(game.me).toMatchObject({ state: "windup", ability: "bolt", energy: 80 });
    expect(status("bolt")).toMatchObject({ cooldownMs: 1000, cost: 20, windup: expect.any(Number) });
    expect(status("bolt").readyInMs).toBeGreaterThanOrEqual(980);
    expect(game.view.players[0]).toMatchObject({ state: "idle", energy: 100 });

    const frames = await film(stage, 1000, () => [status("bolt").readyInMs, game.me.energy]);
    expect(new Set(stepsOf(frames.map(([ms]) => ms)))).toEqual(new Set([0, -20]));
    expect(new Set(stepsOf(frames.map(([, energy]) => energy)))).toEqual(new Set([0, 1]));
    expect(frames.at(-1)).toEqual([0, 100]);
  });

  test("one's own projectile flies at once, under one id, and never jumps when the host's takes its place", async () => {
    const { stage, game } = await enter(rules, { format });
    // Walking, so that the host fires it from a little behind.
    game.walk({ x: -1, y: 0 });
    await stage.pass(200);
    game.cast("dart", SOUTH);
    await stage.pass(21);
    expect([game.scene().projectiles.length, game.view.projectiles.length]).toEqual([1, 0]);

    const frames = await film(stage, 1200, () => ({
      drawn: game.scene().projectiles,
      rows: game.view.projectiles,
    }));
    const flying = frames.slice(
      0,
      frames.findIndex(({ drawn }) => drawn.length === 0),
    );
    expect(frames.slice(flying.length).flatMap(({ drawn }) => drawn)).toEqual([]);
    expect(new Set(flying.map(({ drawn }) => drawn.map(({ id }) => id).join())).size).toBe(1);
    const path = flying.map(({ drawn }) => drawn[0]);
    // 15 u/s is 0.15 a frame.
    for (const [i, at] of path.slice(1).entries()) expect(distance(at, path[i])).toBeLessThan(0.19);
    expect(Math.min(...stepsOf(path.map(({ y }) => y)))).toBeGreaterThanOrEqual(0);
    const [row] = flying.at(-1).rows;
    expect(distance(path.at(-1), { x: row.fromX, y: row.fromY + 12 })).toBeLessThan(0.01);
  });
});

test("each of a volley is drawn once, and one that meets a foe or a wall is never drawn beyond it", async () => {
  const { stage, game, all } = await enter();
  const [post] = game.view.enemies;
  game.cast("fan", { x: post.x - game.me.x, y: post.y - game.me.y });
  const frames = await film(stage, 1200, () => game.scene().projectiles);
  expect(Math.max(...frames.map(({ length }) => length))).toBe(3);
  expect(new Set(frames.flat().map(({ id }) => id)).size).toBe(3);
  const middle = frames.flat().filter(({ id }) => id.endsWith(".1"));
  expect(Math.max(...middle.map(({ x }) => x))).toBeLessThan(post.x);
  expect(all("swingLanded")).toHaveLength(1);

  // The west wall's face is at 1.
  game.cast("dart", { x: -1, y: 0 });
  const west = (await film(stage, 1000, () => game.scene().projectiles)).flat();
  expect(Math.min(...west.map(({ x }) => x))).toBeCloseTo(1);
});

test("a charge deals the share that its player saw, however its messages were delayed", async () => {
  const { stage, game, status, all } = await enter();
  const [post] = game.view.enemies;
  for (const heldMs of [0, 260, 900]) {
    await stage.until(() => status("bow").readyInMs === 0);
    game.cast("bow", SOUTH, { hold: true });
    if (heldMs > 0) await stage.until(() => game.me.charging);
    await stage.pass(heldMs);
    const share = status("bow").charge ?? 0;
    game.loose(SOUTH, { target: post.id });
    await stage.pass(1000);
    // It is let go on the next step, which adds a 25th of the charge.
    expect(all("swingLanded").at(-1).damage - 10 * (1 + 2 * share)).toBeLessThanOrEqual(
      heldMs === 260 ? 1.3 : 0,
    );
    expect(share).toBeCloseTo(Math.min(1, heldMs / 500), 1);
  }
  expect(all("swingLanded").map(({ damage }) => Math.round(damage / 10))).toEqual([1, 2, 3]);
});

test("a cast with loose ends a charge of that ability, and no other", async () => {
  const { stage, game, all } = await enter();
  game.cast("bow", SOUTH, { hold: true });
  await stage.pass(200);
  game.cast("dart", EAST, { loose: true });
  await stage.pass(500);
  expect(game.me.charging).toBe(true);
  game.cast("bow", EAST, { loose: true });
  await stage.pass(1000);
  expect([all("swingLanded").map(({ damage }) => damage), all("error")]).toEqual([[30], []]);
});

test("a throw and a direct cast find their mark by the aim, and one with no mark is not sent", async () => {
  const { stage, game, status, all } = await enter();
  const [post] = game.view.enemies;
  game.cast("smite", EAST);
  await stage.pass(700);
  game.cast("bomb", EAST, { at: { x: game.me.x, y: 100 } });
  await stage.pass(700);
  expect(all("abilityCast")).toMatchObject([
    { ability: "smite", subject: post.id },
    { ability: "bomb", x: game.me.x, y: game.me.y + 6 },
  ]);

  game.cast("smite", EAST, { target: game.playerId });
  game.cast("fireball", EAST);
  await stage.pass(700);
  expect([all("abilityCast").length, status("smite").readyInMs]).toEqual([2, 0]);
  expect(all("error")).toEqual([{ event: "error", code: "noSuchAbility" }]);
  expect(() => game.cast("bomb", EAST, { at: { x: Number.NaN, y: 0 } })).toThrow(/finite/);
});

test("a cast that the host refuses gives its cooldown and its cost back, and its projectile goes", async () => {
  const { stage, game, status, all } = await enter();
  // No rule does this. It stands for whatever the client has yet to hear of.
  stage.rig.world.players[0].client.energy = -1000;
  game.cast("bolt", SOUTH);
  await stage.pass(21);
  expect(status("bolt").readyInMs).toBeGreaterThan(900);
  await stage.until(() => all("error").length > 0);
  stage.rig.world.players[0].client.energy = 100;
  await stage.pass(200);
  expect(all("error")).toEqual([{ event: "error", code: "noEnergy" }]);
  expect([status("bolt").readyInMs, game.me.energy, game.me.state, game.scene().projectiles]).toEqual([
    0,
    100,
    "idle",
    [],
  ]);
});

test.each([
  ["cast", {}, 15],
  ["charged and loosed", { charge: { ms: 100, power: 1 } }, 7],
])(
  "an ability that can be %s on every tick keeps its player within the rate of messages",
  async (_how, fields, perSec) => {
    const gun = { shape: "self", castMs: 0, activeMs: 20, recoveryMs: 0, ...fields };
    const { stage, game, all } = await enter(rangeRules({ abilities: { gun } }));
    const SECS = 10;
    for (let frame = 0; frame < SECS * 50; frame++) {
      game.walk({ x: Math.cos(frame / 20), y: Math.sin(frame / 20) });
      game.cast("gun", EAST, { hold: true });
      game.loose(EAST);
      await stage.pass(20);
    }
    expect([game.status, all("error")]).toEqual(["connected", []]);
    expect(all("abilityCast").length / SECS).toBeGreaterThan(perSec);
  },
);

test("cooldowns and energy last through a reconnection, and a new class or a grant shows in the list", async () => {
  const script = scripted();
  const { fields: toMonk } = script.act(0, (_world, player) => player.setClass("monk"));
  const { fields: gift } = script.act(0, (_world, player) => player.grant("dart"));
  const { stage, game, status } = await enter(rangeRules({}, script.rules));
  game.cast("ward");
  await stage.pass(1600);
  stage.dropAll();
  await stage.until(() => game.status === "connected");
  expect(status("ward").readyInMs).toBeGreaterThan(7500);
  expect(game.me.energy).toBeLessThan(60);

  game.send("test.act", toMonk);
  game.send("test.act", gift);
  await stage.pass(300);
  expect(game.abilities.map(({ id, affordable }) => [id, affordable])).toEqual([
    ["swing", true],
    ["dash", true],
    ["dart", false],
  ]);
});

test("a hostile projectile is drawn where it will be judged: a dash just before it is seen to touch avoids it", async () => {
  const shot = {
    shape: "projectile",
    telegraphMs: 400,
    activeMs: 20,
    recoveryMs: 1500,
    damage: 1,
    speed: 10,
    range: 9,
    radius: 0.2,
  };
  const enemies = { post: { hp: 1e9, moveSpeed: 0, attacks: [shot] } };
  const objects = { post: { kind: "spawn", type: "post", at: [15.5, 20.5] } };
  // A dash of no length, so that only its timing can save the player.
  const { stage, game, all } = await enter(rangeRules({ enemies, objects, movement: { dashDistance: 0 } }));
  const gap = () =>
    Math.min(...game.scene().projectiles.map((each) => each.x - game.me.x - each.radius - 0.35));

  const outcomes = [];
  // At 10 u/s, 0.6 u is 60 ms.
  for (const pressedAt of [0.6, 0.6, 0.6, -0.6, undefined]) {
    await stage.until(() => game.view.projectiles.length === 0);
    const line = await stage.until(() => game.dangers()[0]);
    expect(line).toMatchObject({ shape: "line", radius: 0.55 });
    const hits = all("damageAbsorbed").length;
    await stage.until(() => game.scene().projectiles[0]?.hostile);
    if (pressedAt !== undefined) {
      await stage.until(() => gap() <= pressedAt);
      game.dash(SOUTH);
    }
    await stage.pass(800);
    outcomes.push(all("damageAbsorbed").length - hits);
  }
  expect(outcomes).toEqual([0, 0, 0, 1, 1]);
});

test("a hostile volley warns along each line that it will fly", async () => {
  const fan = { shape: "projectile", telegraphMs: 400, activeMs: 20, recoveryMs: 1500, damage: 1 };
  const attacks = [{ ...fan, speed: 5, range: 9, count: 3, spread: 60 }];
  const objects = { post: { kind: "spawn", type: "post", at: [15.5, 20.5] } };
  const { stage, game } = await enter(
    rangeRules({ enemies: { post: { hp: 9, moveSpeed: 0, attacks } }, objects }),
  );
  await stage.until(() => game.view.projectiles.length === 0);
  const lines = await stage.until(() => game.dangers().length > 0 && game.dangers());
  const shots = await stage.until(() => game.view.projectiles.length > 0 && game.view.projectiles);
  const endOf = ({ fromX, fromY, facing }) => ({
    x: fromX + 9 * Math.cos(facing),
    y: fromY + 9 * Math.sin(facing),
  });
  expect(shots.map((shot, i) => distance(endOf(shot), lines[i].to) < 0.1)).toEqual([true, true, true]);
});

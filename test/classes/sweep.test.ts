// Projectiles against an oracle that shares no code with them: it creeps along each line, and tries every body.

import { expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { spawnEnemy } from "../../src/sim/ai/spawning.ts";
import { join } from "../../src/sim/combat/presence.ts";
import { fireProjectiles, flyProjectiles, prepareFlight } from "../../src/sim/combat/projectiles.ts";
import { playerId } from "../../src/sim/core/ids.ts";
import { emptyKit } from "../../src/sim/core/inventory.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { rehash } from "../../src/sim/core/spatial-hash.ts";
import { between, pick, randomFrom } from "../../src/sim/math/random.ts";
import { setDoor } from "../../src/sim/objects/doors.ts";
import { wakeAndSleep } from "../../src/sim/objects/sleep.ts";
import { createWorld } from "../../src/sim/start.ts";
import { casesOf } from "../support/depth.ts";
import { bolt, heroGame } from "./support.ts";

const SIZE = 24;
const CENTRE = 12;
const DOOR = [14, 9, 1, 6];
/** The oracle's step, in units. */
const STEP = 0.02;
/** A line that passes within this of a body's edge or a wall's corner is too close for the oracle to call. */
const DOUBT = 0.03;

function randomGame(random) {
  const rows = Array.from({ length: SIZE }, (_, y) =>
    Array.from({ length: SIZE }, (_, x) => {
      const isKeptClear = x === DOOR[0] || (Math.abs(x - CENTRE) < 2 && Math.abs(y - CENTRE) < 2);
      return isKeptClear || random() > 0.14 ? "." : pick(random, ["#", "T", "~", "~"]);
    }).join(""),
  );
  const shots = [8, 20, 60, 200, 1000, 10_000].map((speed) =>
    bolt({
      ...{ speed, range: 4 + random() * 12, radius: pick(random, [0, 0.1, 0.4]) },
      ...{
        pierce: pick(random, [0, 1, 3, 50]),
        count: between(random, 1, 4),
        spread: pick(random, [20, 90, 360]),
      },
    }),
  );
  const content = heroGame(Object.fromEntries(shots.map((shot, i) => [`shot${i}`, shot])), {
    world: { start: { area: "yard", x: CENTRE, y: CENTRE } },
    yard: { rows, objects: { gate: { kind: "door", rect: DOOR } } },
    enemies: { gnat: { hp: 1, moveSpeed: 0, radius: 0.2 }, ogre: { hp: 1, moveSpeed: 0, radius: 1 } },
  });
  return { rows, shots, rules: compileRules(content) };
}

/** Each body goes to and fro, by as much in a tick as a lunge or a late report can take it. */
function randomBody(random, from, aim) {
  const [along, aside] = [1 + random() * 11, (random() - 0.5) * 1.6];
  const [angle, stride] = [aim + (random() - 0.5) * 1.6, pick(random, [0, 0, 0.1, 1, 3])];
  const [x, y] = [from.x + Math.cos(angle) * along, from.y + Math.sin(angle) * along + aside];
  const heading = random() * 2 * Math.PI;
  const at = (ticks) => {
    const gone = stride * (4 - Math.abs(4 - (ticks % 8)));
    return { x: x + Math.cos(heading) * gone, y: y + Math.sin(heading) * gone };
  };
  return { type: pick(random, ["gnat", "post", "post", "ogre"]), stride, at };
}

/** The bodies that one projectile hits, in order, and the tick on which it ends. Nothing if it is too close to call. */
function oracle({ speed, range, radius, pierce }, from, angle, bodies, isWall) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const perTick = speed / 50;
  const step = STEP * Math.min(1, perTick / Math.max(...bodies.map(({ stride }) => stride)));
  const hits = [];
  const grazed = new Set();
  let [flown, lastHitAt] = [0, -1];
  const isNearWall = (x, y) => [-DOUBT, DOUBT].some((by) => isWall(x + by, y + by) || isWall(x + by, y - by));
  const isClear = (x, y, to) => {
    for (let i = 0; i <= 100; i++)
      if (isNearWall(x + ((to.x - x) * i) / 100, y + ((to.y - y) * i) / 100)) return false;
    return true;
  };
  let cause = "range";
  for (; flown < range + step; flown += step) {
    const [x, y] = [from.x + dx * flown, from.y + dy * flown];
    const isAtCorner = Math.max(Math.abs(x - Math.round(x)), Math.abs(y - Math.round(y))) < DOUBT;
    if (isAtCorner && isNearWall(x, y)) return undefined;
    if (isWall(x, y)) cause = "wall";
    for (const body of bodies) {
      if (hits.includes(body)) continue;
      const at = body.at(flown / perTick);
      const gap = Math.sqrt((at.x - x) ** 2 + (at.y - y) ** 2) - radius - body.radius;
      if (gap < DOUBT) grazed.add(body);
      if (gap > 0) continue;
      if (cause === "wall" || flown > range || flown - lastHitAt < 2 * step || !isClear(x, y, at))
        return undefined;
      hits.push(body);
      lastHitAt = flown;
    }
    if (hits.length > pierce) cause = "spent";
    if (cause !== "range") break;
  }
  const ticks = Math.min(flown, range) / perTick;
  if (grazed.size > hits.length || Math.abs(ticks - Math.round(ticks)) * perTick < 2 * step) return undefined;
  return { hits, endsTick: Math.ceil(ticks), cause };
}

/** Fires one cast, and moves the bodies and flies it as a tick does. Gives each projectile's hits and last tick. */
function flown(world, shooter, ability, aim, bodies) {
  const direction = { x: Math.cos(aim), y: Math.sin(aim) };
  fireProjectiles(world, shooter, ability, { direction, boost: 1 });
  const volley = listOf(world.projectiles);
  const endsTicks = new Map();
  while (world.projectiles.count > 0 && world.tick < 300) {
    world.tick++;
    prepareFlight(world);
    for (const { entity, at } of bodies) rehash(world.spatialHash, Object.assign(entity, at(world.tick)));
    for (const projectile of listOf(world.projectiles)) endsTicks.set(projectile, world.tick);
    flyProjectiles(world);
  }
  return volley.map((projectile) => ({
    hits: listOf(projectile.passed),
    endsTick: endsTicks.get(projectile),
  }));
}

test("no projectile skips a body or a wall, at any speed of its own or of theirs", () => {
  const seen = { called: 0, wall: 0, spent: 0, range: 0, pierced: 0, fastBody: 0, fastShot: 0 };
  for (let seed = 0; seed < casesOf(Number(process.env.SEEDS ?? 15)); seed++) {
    const random = randomFrom("sweep", seed);
    const { rows, shots, rules } = randomGame(random);
    for (let trial = 0; trial < 48; trial++) {
      const shot = shots[trial % shots.length];
      const world = createWorld(rules, { seed: "", createdAtMs: 0 });
      const shooter = join(world, playerId(1), "a", emptyKit());
      const open = random() < 0.5;
      setDoor(world, { id: "yard.gate", open });
      wakeAndSleep(world);
      Object.assign(shooter, { x: CENTRE + random() - 0.5, y: CENTRE + random() - 0.5 });
      const aim = random() * 2 * Math.PI;
      const bodies = Array.from({ length: 14 }, () => randomBody(random, shooter, aim)).filter(({ at }) =>
        [at(0), at(4)].every(({ x, y }) => Math.min(x, y) > 0 && Math.max(x, y) < SIZE),
      );
      for (const body of bodies) {
        const spawn = {
          type: rules.npcTypes.get(body.type),
          area: shooter.area,
          post: shooter,
          facing: shooter,
        };
        body.entity = spawnEnemy(world, spawn);
        body.radius = body.entity.radius;
        rehash(world.spatialHash, Object.assign(body.entity, body.at(0)));
      }
      const isWall = (x, y) =>
        "#T".includes(rows[Math.floor(y)]?.[Math.floor(x)] ?? "#") ||
        (!open && Math.floor(x) === DOOR[0] && y >= DOOR[1] && y < DOOR[1] + DOOR[3]);

      const results = flown(
        world,
        shooter,
        rules.playerAbilities.get(`shot${trial % shots.length}`),
        aim,
        bodies,
      );
      expect(results).toHaveLength(shot.count);
      for (const [i, result] of results.entries()) {
        const share =
          shot.spread === 360 ? i / shot.count : shot.count === 1 ? 0 : i / (shot.count - 1) - 0.5;
        const expected = oracle(shot, shooter, aim + (share * shot.spread * Math.PI) / 180, bodies, isWall);
        if (!expected) continue;
        const { hits, endsTick, cause } = expected;
        expect(result, `seed ${seed}, trial ${trial}`).toEqual({
          hits: hits.map(({ entity }) => entity.id),
          endsTick,
        });
        seen.called++;
        seen[cause]++;
        seen.pierced += Number(hits.length > 1);
        seen.fastBody += Number(hits.some(({ stride }) => stride >= 1));
        seen.fastShot += Number(hits.length > 0 && shot.speed >= 1000);
      }
    }
  }
  for (const [kind, count] of Object.entries(seen)) expect(count, kind).toBeGreaterThan(10);
});

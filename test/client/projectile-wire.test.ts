import { expect, test } from "vitest";
import { projectiles } from "../../bench/suites/projectiles.ts";
import { currentView, fullFrame, newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { decodeFrame, encodeFrame, hasChanged } from "../../src/protocol/frame.ts";
import { emptyReplica, viewOf } from "../../src/protocol/replica.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { overBadLine } from "./bad-line.ts";
import { rangeRules } from "./range.ts";

/** Calls `watch` with each tick's frame, while a player fires these casts, one each half second. */
function fire(abilities, watch) {
  const line = overBadLine(rangeRules(), { roundTripMs: 0 }, "wire");
  const encoder = newDeltaEncoder(line.world.rules);
  for (let tick = 0; tick < abilities.length * 25 + 60; tick++) {
    const ability = abilities[tick / 25];
    if (ability) line.send({ type: "cast", ability, aim: [Math.cos(tick), Math.sin(tick)] });
    line.step();
    watch(nextFrame(encoder, line.world, true), encoder, line.world);
  }
}

test("200 projectiles in flight add under 5 kB a second", () => {
  const { projectilesInFlight, projectileKilobytesPerSec } = projectiles(300);
  expect(projectilesInFlight).toBeGreaterThanOrEqual(200);
  expect(projectileKilobytesPerSec).toBeLessThan(5);
});

test("a projectile is sent as it is fired and as it ends, and never between", () => {
  const sent = [];
  fire(["dart"], (frame, { schema }) => {
    const change = frame.tables[schema.tables.findIndex(({ name }) => name === "projectiles")];
    if (hasChanged(change)) sent.push(change.rows.length);
  });
  expect(sent).toEqual([1, 0]);
});

test("whenever a client joins, it has each projectile where the host has it", () => {
  const replicas = [];
  let compared = 0;
  fire(["fan", "dart", "bolt", "dart", "bow"], (frame, encoder, world) => {
    const { schema } = encoder;
    for (const replica of replicas) decodeFrame(schema, replica, encodeFrame(schema, frame));
    if (world.tick % 10 === 0) {
      replicas.push(emptyReplica(schema));
      decodeFrame(schema, replicas.at(-1), encodeFrame(schema, fullFrame(encoder, frame)));
    }
    const shown = currentView(encoder).projectiles;
    for (const replica of replicas) expect(viewOf(schema, replica).projectiles).toEqual(shown);
    expect(shown).toHaveLength(world.projectiles.count);
    for (const [place, { from, direction, ability, firedTick }] of listOf(world.projectiles).entries()) {
      const flown = Math.min(ability.range, (ability.speed * (world.tick - firedTick)) / 50);
      const at = { x: from.x + direction.x * flown, y: from.y + direction.y * flown };
      expect(distance(shown[place], at)).toBeLessThan(0.04);
      compared++;
    }
  });
  expect(compared).toBeGreaterThan(200);
});

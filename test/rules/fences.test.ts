// What must never be: in the world's record, on the wire, or in the sim's own source.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { currentView, fullFrame, newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { fieldsOf, PUBLIC_EVENTS } from "../../src/sim/events.ts";
import { createWorld } from "../../src/sim/world.ts";
import { rules } from "../support/content.ts";
import { field, run, stage } from "../support/scenario.ts";
import { dummy, host, player, strike } from "./builders.ts";

describe("the wire", () => {
  const yard = { map: field(9), players: [player("a", 4, 4)], enemies: [dummy("d", 5, 4, "bulwark")] };

  test("enemy HP and meters are on no wire: worlds that differ only in them give the same frames", () => {
    const [whole, hurt] = [{}, { hp: 77, meter: 55, immuneUntilTick: 99 }].map((secrets) => {
      const { world } = stage(yard);
      Object.assign(world.enemies[0], secrets);
      const encoder = newDeltaEncoder(world.rules);
      return { frame: fullFrame(encoder, nextFrame(encoder, world, true)), view: currentView(encoder) };
    });
    expect(whole.view.enemies).toHaveLength(1);
    expect(hurt).toEqual(whole);
  });

  test("the content that clients get has no enemy's HP", () => {
    expect(JSON.stringify(rules.content.enemies)).not.toMatch(/"hp"/);
  });

  test("players are never told a brain's mode or target, or who has the credit for a kill", () => {
    const fields = Object.keys(PUBLIC_EVENTS).flatMap((name) => [
      name,
      ...fieldsOf(name).map(([key]) => key),
    ]);
    expect(fields).toContain("swingLanded");
    expect(fields.filter((name) => /mode|target|kill|credit/i.test(name))).toEqual([]);
  });
});

describe("the world's record", () => {
  const { world } = stage({});
  const [{ x, y }] = world.enemies;
  const script = Array.from({ length: 40 }, (_, i) => strike(1 + i * 20));
  const set = { "combat.baseArc": 360, "combat.baseRange": 6, "combat.maxTargets": 9, "harvest.reach": 0.01 };
  const fought = run({ ticks: 800, set, players: [player("a", x, y)], script });

  test("it holds no combat state: a fight leaves it as it was", () => {
    expect(fought.all("swingLanded", { lethal: true })).not.toEqual([]);
    expect(fought.world.record).toEqual(world.record);
  });

  test("guards are not saved: a new run has them all back, under the same ids", () => {
    const again = createWorld(rules, fought.world.record);
    host(again, 1);
    expect(fought.world.enemies.length).toBeLessThan(world.enemies.length);
    expect(again.enemies.map(({ id, hp }) => [id, hp])).toEqual(world.enemies.map(({ id, hp }) => [id, hp]));
  });
});

describe("the source", () => {
  const sources = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => readFileSync(join(folder, name), "utf8"));
  const importsOf = (folder, from) =>
    sources(folder).flatMap((text) =>
      [...text.matchAll(/^import \{([^}]+)\} from "([^"]+)"/gm)]
        .filter(([, , path]) => from.test(path))
        .flatMap(([, names]) => names.split(",").map((name) => name.trim())),
    );

  test("the flat brain reaches combat by exactly two calls", () => {
    expect(new Set(importsOf("src/sim/ai/flat", /\/combat\//))).toEqual(
      new Set(["enterTelegraph", "leashReset"]),
    );
  });

  test("the flat brain writes no HP, phase or meter", () => {
    expect(sources("src/sim/ai/flat").join()).not.toMatch(
      /\.(hp|phase|phaseEndsTick|meter) *([-+]?=[^=]|--|\+\+)/,
    );
  });

  test("the flat brain finds no paths", () => {
    expect(importsOf("src/sim/ai/flat", /\/nav\//)).toEqual([]);
  });

  test("no code names a type of enemy: they differ only in data", () => {
    expect(sources("src/sim").join()).not.toMatch(/"(rusher|spacer|bulwark|charger|weaver)"/);
  });

  test("clients run no AI, and no tick", () => {
    expect(importsOf("src/client", /sim\/(ai\/|tick\.ts|drain\.ts)/)).toEqual([]);
  });
});

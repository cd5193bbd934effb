import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { censusOf } from "../../src/content/checks/census.ts";
import { projectileBound, projectileCensus } from "../../src/content/checks/projectiles.ts";
import { checkContent, loadContent } from "../../src/content/load.ts";
import { casesOf } from "../support/depth.ts";
import { field, stage } from "../support/scenario.ts";
import { editedClasses, faultsOfClasses } from "./classes.ts";

const boundAfter = (changes) => projectileBound(checkContent(editedClasses(changes)).content);

/** It flies for just under `secs`, and is cast each second. */
const ring = (count, secs) => ({
  shape: "projectile",
  castMs: 400,
  cooldownMs: 1000,
  speed: 1,
  range: secs - 0.5,
  radius: 0.1,
  count,
  spread: 360,
  onHit: [{ do: "damage", amount: 1 }],
});

describe("the projectiles in flight", () => {
  const unarmed = {
    "enemies.slinger.attacks": [],
    "enemies.frost-mage.abilities": [],
    "ai.abilities.frost-bolt": undefined,
  };
  const excessOf = (changes) => faultsOfClasses(changes).filter((fault) => fault.includes("in flight"));

  test("of a full party may come to the limit, and get a warning beyond it", () => {
    const party = { "classes.ringer": { abilities: ["ring"] }, "ai.abilities.ring": ring(50, 5) };
    expect(boundAfter({ ...party, ...unarmed }).total).toBe(16 * 50 * 5);
    expect(excessOf({ ...party, ...unarmed })).toEqual([]);
    expect(excessOf(party)).toEqual([
      expect.stringMatching(
        /^warning: ai.abilities.ring can have 4,000 projectiles in flight, of the game's 4,004/,
      ),
    ]);
  });

  test("are an error when one player can pass the limit", () => {
    const ringer = (secs) => ({
      ...unarmed,
      "classes.ringer": { abilities: ["ring"] },
      "ai.abilities.ring": ring(50, secs),
    });
    expect(excessOf(ringer(80))).toEqual([expect.stringMatching(/^warning: /)]);
    expect(() => loadContent(editedClasses(ringer(80)))).not.toThrow();
    expect(() => loadContent(editedClasses(ringer(81)))).toThrow(
      "ai.abilities.ring can have 64,800 projectiles",
    );
  });

  test("count every shooter that an area holds", () => {
    expect(
      excessOf({ "areas.yard.objects.slingers.count": 100, "enemies.slinger.attacks.0.count": 64 }),
    ).toEqual([expect.stringMatching(/^error: enemies.slinger.attacks\[0\] can have 6,400 projectiles/)]);
  });

  test("count a type that only a script can spawn, and the worst ability that only a script can grant", () => {
    const turret = { brain: "tactical", hp: 9, moveSpeed: 0, abilities: ["ring"] };
    expect(boundAfter({ "enemies.turret": turret, "ai.abilities.ring": ring(10, 3) }).enemies).toBe(30);
    expect(boundAfter({ "ai.abilities.a": ring(10, 3), "ai.abilities.b": ring(10, 2) }).players).toBe(
      16 * (7 + 30),
    );
  });

  test("count what summons and pets fire", () => {
    const slingers = { "ai.abilities.call-wolf.onFire.0": { do: "summon", type: "slinger", max: 3 } };
    expect(boundAfter(slingers).players).toBe(16 * (7 + 3));
    expect(boundAfter({ ...slingers, "enemies.frost-mage.abilities.1": "call-wolf" }).enemies).toBe(4 + 3);
    expect(boundAfter({ "enemies.frost-mage.pet": true }).players).toBe(16 * (7 + 1));
  });

  test("are never more in play than the bound says", () => {
    const ms = (least, most) => fc.integer({ min: least / 20, max: most / 20 }).map((ticks) => ticks * 20);
    const shots = fc.record({
      castMs: ms(0, 200),
      activeMs: ms(20, 100),
      recoveryMs: ms(0, 100),
      cooldownMs: ms(0, 500),
      speed: fc.integer({ min: 4, max: 40 }),
      range: fc.integer({ min: 2, max: 8 }),
      cost: fc.constantFrom(0, 30),
      auto: fc.boolean(),
    });
    const property = fc.property(shots, (shot) => {
      const content = loadContent(
        editedClasses({
          "ai.abilities.ring": { ...ring(3, 1), ...shot, pierce: 9 },
          "classes.ringer": { abilities: ["ring"], energy: { max: 60, perSec: 40 } },
        }),
      );
      const script = Array.from({ length: 120 }, (_, i) => ({
        tick: i + 1,
        who: "a",
        do: "cast",
        ability: "ring",
      }));
      const file = {
        ticks: 120,
        map: field(20),
        players: [{ id: "a", class: "ringer", at: [10, 10] }],
        enemies: [{ id: "d", type: "brawler", at: [11.5, 10], dummy: true }],
        script,
      };
      let peak = 0;
      stage(file, undefined, content).until(120, ({ world }) => {
        peak = Math.max(peak, world.projectiles.count);
      });
      expect(peak).toBeGreaterThan(0);
      expect(peak).toBeLessThanOrEqual(projectileCensus(content).ofPlayer(content.classes.ringer));
    });
    fc.assert(property, { seed: 7, numRuns: casesOf(100) });
  });
});

describe("players' summons", () => {
  const summon = (type, max) => ({ do: "summon", type, max });

  test("count for each player, by the largest max of each type", () => {
    const onFire = [summon("wolf", 2), summon("wolf", 3), summon("brawler", 4)];
    const content = loadContent(editedClasses({ "ai.abilities.call-wolf.onFire": onFire }));
    expect(censusOf(content).ofParty(16)).toBe(16 * (1 + 3 + 4));
  });

  test("take their room from the enemies", () => {
    const withBrawlers = (count) => {
      const spawns = [1000, 1000, 1000, 1000, count].map((count, i) => [
        `areas.yard.objects.horde${i}`,
        { kind: "spawn", type: "brawler", at: [15, 9], count },
      ]);
      return faultsOfClasses(Object.fromEntries(spawns)).filter((fault) => fault.startsWith("error"));
    };
    // The yard has 8 of its own, and each of 16 archers a wolf.
    expect(withBrawlers(1000 - 8 - 32)).toEqual([]);
    expect(withBrawlers(1000 - 8 - 31)).toEqual([expect.stringContaining("that makes 5,001 entities")]);
  });

  test("are their class's fault when they alone fill a session", () => {
    const types = Array.from({ length: 20 }, (_, i) => `wolf${i}`);
    const calls = types.map((type) => summon(type, 16));
    expect(
      faultsOfClasses({
        ...Object.fromEntries(types.map((type) => [`enemies.${type}`, editedClasses({}).enemies.wolf])),
        "ai.abilities.call-wolf.onFire": calls.slice(0, 10),
        "ai.abilities.call-wolf.onHit": calls.slice(10),
      }),
    ).toEqual([expect.stringMatching(/^error: classes.archer.abilities can have 320 summons alive/)]);
  });
});

// What must never be: in the world's record, on the wire, or in the sim's own source.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { fullFrame, newDeltaEncoder, nextFrame, nextView } from "../../src/protocol/delta-encoder.ts";
import { encodeFrame } from "../../src/protocol/frame.ts";
import { fieldsOf, PUBLIC_EVENTS } from "../../src/sim/script/events.ts";
import { createWorld } from "../../src/sim/start.ts";
import { rules } from "../support/content.ts";
import { field, run, stage } from "../support/scenario.ts";
import { dummy, host, player, strike } from "./builders.ts";

describe("the wire", () => {
  const yard = { map: field(9), players: [player("a", 4, 4)], enemies: [dummy("d", 5, 4, "bulwark")] };

  test("enemy HP and meters are on no wire: worlds that differ only in them give the same frames", () => {
    const [whole, hurt] = [false, true].map((isHurt) => {
      const { world } = stage(yard);
      const [guard] = world.enemies;
      if (isHurt) {
        guard.hp = 77;
        guard.stagger.meter = 55;
        guard.stagger.immuneUntilTick = 99;
      }
      const encoder = newDeltaEncoder(world.rules);
      const bytes = encodeFrame(encoder.schema, fullFrame(nextFrame(encoder, world, true)));
      return { bytes, view: nextView(encoder, world) };
    });
    expect(whole.view.enemies).toHaveLength(1);
    expect(hurt).toEqual(whole);
  });

  test("the content that clients get has no enemy's HP", () => {
    expect(JSON.stringify(rules.content.enemies)).not.toMatch(/"hp"/);
  });

  test("players are never told a brain's mode or target", () => {
    const fields = Object.keys(PUBLIC_EVENTS).flatMap((name) => [
      name,
      ...fieldsOf(name).map(([key]) => key),
    ]);
    expect(fields).toContain("swingLanded");
    expect(fields.filter((name) => /mode|target/i.test(name))).toEqual([]);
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
  const read = (file) => readFileSync(file, "utf8");
  const filesIn = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => `${folder}/${name.replaceAll("\\", "/")}`);
  const imports = (files) =>
    files.flatMap((file) =>
      [...read(file).matchAll(/^import \{([^}]+)\} from "([^"]+)"/gm)].map(([, names, path]) => ({
        names: names.match(/\w+/g),
        path: posix.join(posix.dirname(file), path),
      })),
    );
  /** The names that those files take from a file or a folder, which must exist. */
  function importsOf(files, from) {
    expect(existsSync(from), from).toBe(true);
    return imports(files).flatMap(({ names, path }) => (path.startsWith(from) ? names : []));
  }

  /** Its own folder, and whatever it uses of the AI outside that. */
  const flatBrain = new Set(filesIn("src/sim/ai/flat"));
  for (const file of flatBrain)
    for (const { path } of imports([file])) if (path.startsWith("src/sim/ai/")) flatBrain.add(path);

  test("the flat brain reaches combat by exactly two calls, and one question", () => {
    expect(new Set(importsOf([...flatBrain], "src/sim/combat/"))).toEqual(
      new Set(["beginCast", "resetAfterFight", "hasShot"]),
    );
  });

  test("the flat brain writes no HP, phase or meter", () => {
    expect([...flatBrain].map(read).join()).not.toMatch(
      /\.(hp|phase|phaseEndsTick|stagger|meter) *([-+]?=[^=]|--|\+\+)/,
    );
  });

  test("the flat brain finds no paths", () => {
    expect(importsOf([...flatBrain], "src/sim/map/navmesh/")).toEqual([]);
  });

  test("only combat and the snapshot's readers write an entity's HP", () => {
    const write = /\.hp( [-+*/|&?]{0,2}= |--|\+\+)|(--|\+\+)[\w.]+\.hp\b|Object\.assign\([^;]*\bhp\b/;
    const writers = filesIn("src").filter((file) => write.test(read(file)));
    expect(writers).toContain("src/sim/combat/damage.ts");
    expect(writers.filter((file) => !file.startsWith("src/sim/combat/")).sort()).toEqual([
      "src/sim/core/snapshot/class-format.ts",
      "src/sim/core/snapshot/entity-format.ts",
      "src/sim/snapshot-v1.ts",
    ]);
  });

  test("no code names a type of enemy: they differ only in data", () => {
    expect(filesIn("src/sim").map(read).join()).not.toMatch(/"(rusher|spacer|bulwark|charger|weaver)"/);
  });

  test.each(["ai/", "tick.ts", "actions.ts", "commands.ts"])(
    "clients run no AI, and no tick: they take nothing from sim/%s",
    (part) => {
      expect(importsOf(filesIn("src/client"), `src/sim/${part}`)).toEqual([]);
    },
  );
});

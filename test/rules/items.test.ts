import { describe, expect, test } from "vitest";
import { countOf } from "../../src/sim/core/inventory.ts";
import { landsOf } from "../../src/sim/modules/tide/lands.ts";
import { createWorld } from "../../src/sim/start.ts";
import { field, run, stage } from "../support/scenario.ts";
import {
  anvil,
  dash,
  dummy,
  EAST,
  enemy,
  host,
  line,
  named,
  POST,
  place,
  player,
  strike,
  WEST,
} from "./builders.ts";

const held = (played, who, item) => countOf(played.player(who).client.kit.slots, item);
const taken = ({ world }) => world.record.dockings.at(-1).harvested.reduce((sum, units) => sum + units, 0);
const refusals = (played) => played.all("refused").map(({ reason }) => reason);

describe("harvest", () => {
  /** A land closes on tick 500, and the same one docks again on 600. */
  const pace = { windowSecs: 10, absentSecs: 2, graceSecs: 1, preloadSecs: 0 };
  const world = { pace, set: { ...POST, "tide.pool": ["driftwood-cove"] }, enemies: [] };
  const [node] = landsOf(stage(world).world)[0].layout.nodes;
  const beside = (id, more) => player(id, node.x - 0.5, node.y, more);
  const swings = (who, count, first = 1) =>
    Array.from({ length: count }, (_, i) => strike(first + i * 30, who));

  test("a strike at a node takes a unit, on the harvest swing's own timings", () => {
    const played = run({ ...world, ticks: 40, players: [beside("a")], script: [strike(1)] });
    expect(played.ticksOf("playerState")).toEqual([1, 11, 16, 31]);
    expect(played.all("harvested")).toMatchObject([{ tick: 16, node: node.id, item: node.item, count: 1 }]);
    expect(held(played, "a", node.item)).toBe(1);
  });

  test("an enemy in the arc takes the strike instead", () => {
    const enemies = [dummy("d", node.x + 0.9, node.y)];
    const played = run({ ...world, ticks: 30, enemies, players: [beside("a")], script: [strike(1)] });
    expect([played.all("swingLanded").length, taken(played)]).toEqual([1, 0]);
  });

  test("the choice is made once, at the windup", () => {
    const enemies = [enemy("r", "rusher", node.x + 1.5, node.y)];
    const played = run({ ...world, ticks: 16, enemies, players: [beside("a")], script: [strike(1)] });
    expect(played.enemy("r").phase).toBe("telegraph");
    expect([played.all("swingLanded").length, taken(played)]).toEqual([0, 1]);
  });

  test.each([
    ["is out of reach when it lands", [place(16, "a", 3, 16)]],
    ["dashes out of its windup", [dash(10)]],
  ])("nothing is taken by a player who %s", (_what, lines) => {
    const set = { ...world.set, "movement.dashDistance": 0 };
    expect(
      taken(run({ ...world, set, ticks: 30, players: [beside("a")], script: [strike(1), ...lines] })),
    ).toBe(0);
  });

  test("a node that does not exist gives nothing", () => {
    const played = stage({ ...world, players: [beside("a")] });
    const commands = [{ type: "strike", player: played.player("a").id, swing: 1, aim: EAST, node: 73 }];
    host(played.world, 1, { commands });
    expect(named(host(played.world, 30), "harvested")).toEqual([]);
  });

  test("two players on one node share its 6 units, and the last goes to the first to swing", () => {
    const script = [strike(1, "a"), ...swings("b", 4, 31), ...swings("a", 4, 31)];
    const played = run({ ...world, ticks: 160, players: [beside("a"), beside("b")], script });
    expect([held(played, "a", node.item), held(played, "b", node.item), taken(played)]).toEqual([3, 3, 6]);
  });

  test("a bag holds 8 slots of 10: when it is full, the node keeps its units", () => {
    const set = { ...world.set, "harvest.unitsPerSwing": 3 };
    const players = [beside("a", { bag: { [node.item]: 79 } })];
    const played = run({ ...world, set, ticks: 70, players, script: swings("a", 2) });
    expect([held(played, "a", node.item), taken(played)]).toEqual([80, 1]);
    expect(refusals(played)).toEqual(["bagFull"]);
  });

  test.each([
    [499, 1],
    [500, 0],
  ])(
    "a harvest due on tick %i of a land that closes on 500 moves %i units, out of the node and into the bag",
    (due, units) => {
      const played = run({ ...world, ticks: 520, players: [beside("a")], script: [strike(due - 15)] });
      expect([held(played, "a", node.item), taken(played)]).toEqual([units, units]);
    },
  );

  test("what was harvested stays so for that docking, through a new run, and the next docking is whole", () => {
    const played = run({ ...world, ticks: 100, players: [beside("a")], script: swings("a", 2) });
    const later = { world: createWorld(played.world.rules, structuredClone(played.world.record)) };
    host(later.world, 599);
    expect(taken(later)).toBe(2);
    host(later.world, 600);
    expect(taken(later)).toBe(0);
  });
});

describe("craft", () => {
  const crafting = (crafter, recipe, more = {}) =>
    run({
      ticks: 1,
      enemies: [],
      players: [{ id: "a", ...crafter }],
      script: [line(1, "a", "craft", { recipe })],
      ...more,
    });

  test("it turns its inputs into its output", () => {
    const played = crafting({ bag: { driftwood: 5 } }, "club");
    expect(played.player("a").client.kit.slots.filter(Boolean)).toEqual([
      { item: "driftwood", count: 1 },
      { item: "club", count: 1, durability: 40 },
    ]);
  });

  test("it may use the room that its inputs leave", () => {
    expect(held(crafting({ bag: { driftwood: 4, flint: 70 } }, "club"), "a", "club")).toBe(1);
  });

  test.each([
    ["missingInputs", { bag: { driftwood: 3, flint: 4 } }, "flint-blade"],
    ["notAtHome", { at: [10, 16], bag: { driftwood: 4 } }, "club"],
    ["recipeLocked", { bag: { driftwood: 4, amber: 6 } }, "amber-spear"],
    ["bagFull", { bag: { driftwood: 80 } }, "club"],
  ])("refused as %s, it changes nothing", (reason, crafter, recipe) => {
    const played = crafting(crafter, recipe);
    expect(refusals(played)).toEqual([reason]);
    expect(played.player("a").client.kit).toEqual(
      stage({ players: [{ id: "a", ...crafter }] }).player("a").client.kit,
    );
  });

  test("a recipe opens once its inputs' source lands are all known, and stays open when they have gone", () => {
    const played = crafting({ bag: { driftwood: 4, amber: 6 } }, "amber-spear", {
      ticks: 170,
      pace: { windowSecs: 1, absentSecs: 1, graceSecs: 0, preloadSecs: 1 },
      set: { "tide.pool": ["driftwood-cove", "lantern-marsh"] },
      script: [99, 170].map((tick) => line(tick, "a", "craft", { recipe: "amber-spear" })),
    });
    expect([played.ticksOf("refused"), played.ticksOf("crafted")]).toEqual([[99], [170]]);
  });
});

describe("gear", () => {
  const wearing = (gear, ...script) => run({ ticks: 5, map: ["."], players: [{ id: "a", ...gear }], script });
  const full = { weapon: "club", bag: { "flint-blade": 1, flint: 70 } };

  test("equipping swaps with what is worn, so a full bag loses nothing", () => {
    const { kit } = wearing(full, line(1, "a", "equip", { slot: 0 })).player("a").client;
    expect([kit.weapon.item, kit.slots[0].item]).toEqual(["flint-blade", "club"]);
  });

  test.each([
    ["bagFull", "unequip", { gear: "weapon" }],
    ["emptySlot", "unequip", { gear: "armor" }],
    ["notGear", "equip", { slot: 1 }],
    ["emptySlot", "equip", { slot: 8 }],
    ["emptySlot", "discard", { slot: 8 }],
  ])("refused as %s, %s changes nothing", (reason, action, fields) => {
    const played = wearing(full, line(1, "a", action, fields));
    expect(refusals(played)).toEqual([reason]);
    expect(played.player("a").client.kit).toEqual(wearing(full).player("a").client.kit);
  });

  test("discarding a stack makes room to take gear off", () => {
    const played = wearing(
      full,
      line(1, "a", "discard", { slot: 3 }),
      line(2, "a", "unequip", { gear: "weapon" }),
    );
    expect([
      played.player("a").client.kit.weapon,
      held(played, "a", "club"),
      held(played, "a", "flint"),
    ]).toEqual([null, 1, 60]);
  });

  test("a landed swing wears the weapon by 1 and a miss by nothing; at 0 it is dull, with modifier 1", () => {
    const played = run({
      ticks: 90,
      map: field(9),
      set: {
        ...POST,
        "combat.maxTargets": 2,
        "items.axe": { kind: "weapon", damage: 20, damageModifier: 1.5, durability: 2 },
      },
      players: [player("a", 4, 4, { weapon: "axe" })],
      enemies: [dummy("d", 5, 4), dummy("e", 5, 4.5)],
      script: [strike(1, "a", WEST), strike(21), strike(41), strike(61)],
    });
    expect(played.all("swingLanded", { victim: "d" }).map(({ damage }) => damage)).toEqual([30, 30, 20]);
    expect(played.player("a").client.kit.weapon).toMatchObject({ item: "axe", durability: 0 });
  });

  test("absorbed damage wears the armour by 1 and a dodge by nothing; at 0 it is dull, with reduction 0", () => {
    const played = run({
      ticks: 270,
      map: field(9),
      set: {
        ...anvil(),
        "movement.dashDistance": 0,
        "items.coat": { kind: "armor", damageReduction: 0.5, durability: 2 },
      },
      players: [player("a", 4, 4, { armor: "coat" })],
      enemies: [enemy("e", "anvil", 5, 4)],
      script: [dash(15)],
    });
    expect(played.all("damageAbsorbed").map(({ damage }) => damage)).toEqual([5, 5, 10]);
  });
});

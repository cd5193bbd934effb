import { describe, expect, test } from "vitest";
import { findCycle } from "../../src/content/compile/tree-shape.ts";
import { runTree } from "../../src/sim/ai/tactical/tree.ts";
import { kill } from "../../src/sim/combat/death.ts";
import { landsOf } from "../../src/sim/modules/tide/lands.ts";
import { faultsAfter } from "../content/edit.ts";
import { stage, viewOfPlay } from "../support/scenario.ts";
import { arena, blackboardOf, buff, castsOf, damage, enemy, modesOf, npc, place, player } from "./support.ts";

const SPELL = { scripted: true, onHit: [damage(1)] };

function scripted(ai, set, more = {}) {
  const all = { ...npc({ x: SPELL, y: SPELL }, ai), ...set };
  return arena({ set: all, players: [player("a", 9, 10)], enemies: [enemy("n", "npc", 10, 10)], ...more });
}

describe("a behaviour tree", () => {
  const LEAVES = {
    x: { type: "cast", ability: "x" },
    y: { type: "cast", ability: "y" },
    no: { type: "condition", when: { chance: 0 } },
    wait: { type: "wait", secs: 1.2 },
  };
  const grown = (nodes, more) =>
    scripted({ tree: "t" }, { "ai.trees.t": { root: "root", nodes: { ...LEAVES, ...nodes } } }, more);
  /** A cast takes 40 ticks, so the tree goes on 42 after it. */
  const casts = (nodes, until) =>
    grown(nodes)
      .until(until)
      .all("castStarted")
      .map(({ tick, ability }) => `${ability}${tick}`);

  test("a sequence remembers its place, and the inspector shows the running node", () => {
    const nodes = { root: { type: "sequence", children: ["x", "wait", "y"] } };
    expect(casts(nodes, 160)).toEqual(["x6", "y108", "x156"]);
    expect(blackboardOf(grown(nodes).until(60), "n").treeNode).toBe("wait");
  });

  test("the inspector shows no running node on the dead", () => {
    const staged = grown({ root: { type: "sequence", children: ["wait"] } }).until(20);
    expect(blackboardOf(staged, "n").treeNode).toBe("wait");
    kill(staged.world, staged.enemy("n"));
    expect(blackboardOf(staged, "n").treeNode).toBeNull();
  });

  test("a selector skips what fails, and drops a running child for an earlier one", () => {
    const nodes = {
      root: { type: "selector", children: ["no", "chase", "wait"] },
      chase: { type: "sequence", children: ["far", "x"] },
      far: { type: "condition", when: { targetBeyond: 4 } },
    };
    expect(
      grown(nodes, { script: [place(20, "a", 3, 10)] })
        .until(30)
        .ticksOf("castStarted"),
    ).toEqual([24]);
  });

  test("a random selector tries each child in time", () => {
    const staged = grown({ root: { type: "randomSelector", children: ["x", "no", "y"] } }).until(900);
    expect(new Set(castsOf(staged, "n"))).toEqual(new Set(["x", "y"]));
  });

  test.each([
    ["all", "y66"],
    ["any", "y48"],
  ])("a parallel that needs %s goes on to %s", (succeedOn, next) => {
    const both = { type: "parallel", children: ["x", "wait"], succeedOn };
    expect(casts({ root: { type: "sequence", children: ["both", "y"] }, both }, 70)).toEqual(["x6", next]);
  });

  test.each(["inverter", "succeeder"])("an %s gets past a failure", (type) => {
    expect(
      casts({ root: { type: "sequence", children: ["pass", "x"] }, pass: { type, child: "no" } }, 6),
    ).toEqual(["x6"]);
  });

  test("a repeater counts its child's successes", () => {
    const nodes = {
      root: { type: "sequence", children: ["twice", "y"] },
      twice: { type: "repeater", times: 2, child: "x" },
    };
    expect(casts(nodes, 100)).toEqual(["x6", "x54", "y96"]);
  });

  test("a cooldown runs from its child's success", () => {
    expect(casts({ root: { type: "cooldown", secs: 3, child: "x" } }, 200)).toEqual(["x6", "x198"]);
  });

  test("a timeout fails a child that runs on", () => {
    const nodes = {
      root: { type: "selector", children: ["brief", "x"] },
      brief: { type: "timeout", secs: 0.6, child: "wait" },
    };
    expect(casts(nodes, 40)).toEqual(["x36"]);
  });

  test.each(["flee", "return"])("enter puts the state machine in %s", (mode) => {
    expect(modesOf(grown({ root: { type: "enter", mode } }).until(6), "n").slice(0, 2)).toEqual([
      "aggro",
      mode,
    ]);
  });

  test("the state machine runs when the tree fails, and waits while it runs", () => {
    const moved = (root) =>
      grown({ root }, { players: [player("a", 5, 10)] })
        .until(50)
        .enemy("n").x < 10;
    expect([moved(LEAVES.no), moved(LEAVES.wait)]).toEqual([true, false]);
  });

  test("a connection to an ancestor is found, and refused on load", () => {
    const nodes = { top: { type: "selector", children: ["mid"] }, mid: { type: "inverter", child: "top" } };
    expect(findCycle(nodes)).toEqual(["top", "mid", "top"]);
    expect(findCycle({ ...nodes, mid: LEAVES.no })).toBeUndefined();
    expect(faultsAfter({ "ai.trees.t": { root: "top", nodes } })).toEqual([
      "error: ai.trees.t.nodes.mid leads back to its own ancestor: top > mid > top. Cut one link.",
    ]);
  });

  test("a chain of 20,000 nodes is refused for its depth, without overflowing the stack", () => {
    const chain = Array.from({ length: 20_000 }, (_, i) => [
      `n${i}`,
      { type: "inverter", child: `n${i + 1}` },
    ]);
    const nodes = { ...Object.fromEntries(chain), n20000: LEAVES.no };
    expect(faultsAfter({ "ai.trees.t": { root: "n0", nodes } })).toEqual([
      expect.stringContaining("n32 lies more than 32 nodes deep"),
    ]);
  });

  test("a cycle that gets past the loader fails its run", () => {
    const staged = grown({ root: LEAVES.no });
    const loop = [{ id: "root", node: { type: "selector", children: ["root", "root"] }, children: [0, 0] }];
    expect(runTree(staged.world, staged.enemy("n"), loop)).toBe("failure");
  });
});

describe("a boss", () => {
  const phases = [
    { id: "calm" },
    { id: "cross", health: 0.6, onEnter: [buff("braced"), { do: "summon", type: "melee" }], rotation: "r" },
    { id: "wild", health: 0.3, onEnter: [buff("enraged")] },
  ];
  const boss = (mechanics = [], more = {}) =>
    scripted(
      { boss: "b", controller: { leashRange: 12 } },
      { "ai.bosses.b": { phases, mechanics }, "ai.rotations.r": { entries: [{ ability: "y" }] } },
      more,
    );
  function wound(staged, hp) {
    staged.enemy("n").hp = hp;
    return staged.until(staged.world.tick + 6);
  }
  const entered = (staged) => staged.all("bossPhase").map(({ phase }) => phase);

  test("phases advance at their health, bring their rotation, and never go back", () => {
    const staged = wound(boss().until(6), 601);
    expect([entered(staged), castsOf(staged, "n")]).toEqual([["calm"], []]);
    wound(wound(staged, 600), 1000);
    expect([entered(staged), castsOf(staged, "n")]).toEqual([["calm", "cross"], ["y"]]);
    expect(viewOfPlay(staged.play).enemies).toMatchObject([
      { bossPhase: "cross", effects: [{ id: "braced" }] },
      { type: "melee" },
    ]);
  });

  test("a skipped phase's entry effects do not run", () => {
    const staged = wound(boss().until(6), 100);
    expect(entered(staged)).toEqual(["calm", "wild"]);
    expect(staged.world.enemies).toMatchObject([{ effects: [{ id: "enraged" }] }]);
  });

  test("a mechanic keeps its beat from the start of the fight, or of its phase", () => {
    const staged = boss([
      { ability: "x", firstSecs: 1.2, everySecs: 2.4 },
      { ability: "y", everySecs: 1, phases: ["wild"] },
    ]).until(350);
    expect(staged.all("castStarted").map(({ tick, ability }) => [tick, ability])).toEqual([
      [66, "x"],
      [186, "x"],
      [306, "x"],
    ]);
  });

  test("the leash resets its health, phase, effects, clocks and summons", () => {
    const staged = wound(
      boss([{ ability: "x", everySecs: 60 }], { script: [place(20, "a", 29, 29)] }).until(6),
      500,
    ).until(400);
    expect(staged.world.enemies).toMatchObject([
      { hp: 1000, effects: [], blackboard: { bossPhase: 0, mechanicTicks: [0] } },
    ]);
    expect(viewOfPlay(staged.play).enemies[0].bossPhase).toBeNull();
  });
});

test("the keep has a mixed pack at each post, and the warden alone in its hall", () => {
  const { world } = stage({ set: { "tide.startingLand": "warden-keep" } });
  const [warden, ...others] = world.enemies.toReversed();
  const packs = new Map(others.map(({ blackboard: { pack } }) => [pack.members[0], pack.members]));
  expect([warden.type.id, warden.blackboard.pack]).toEqual(["warden", null]);
  expect(landsOf(world)[0].layout.spawnPoints.at(-1)).toEqual({ x: warden.x, y: warden.y, band: "deep" });
  expect(packs.size).toBe(1 + 2 + 3 - 1);
  for (const members of packs.values())
    expect(new Set(members.map((id) => world.byId.get(id).type)).size).toBeGreaterThan(1);
});

import { describe, expect, test } from "vitest";
import { commandFrom } from "../../src/protocol/client-messages.ts";
import { dummy, EAST, enemy, player, WEST } from "../rules/builders.ts";
import { ability, bolt, damage, fight, heroGame, STONE } from "./support.ts";

/** Fifty ticks, for three times the damage. */
const charge = { ms: 1000, power: 2 };
const shooter = { hp: 100, moveSpeed: 0 };
const content = heroGame(
  {
    arrow: bolt({ charge, cooldownMs: 1000, cost: 10 }),
    smash: ability("slamCircle", [damage(10)], { charge, radius: 3 }),
    bomb: ability("thrownPoint", [damage(10)], { charge, radius: 1, range: 4 }),
    zap: ability("direct", [damage(10)], { charge, range: 4 }),
    chant: bolt({ castMs: 1000 }),
    oath: bolt({ castMs: 1000, uninterruptible: true }),
  },
  {
    hero: { energy: { max: 100, perSec: 0 } },
    classes: { monk: {} },
    yard: {
      objects: {
        stairs: { kind: "portal", rect: [4, 11, 2, 1], to: "yard.nook" },
        nook: { kind: "point", at: [5, 2] },
        hatch: { kind: "portal", rect: [4, 8, 2, 1], to: { area: "cellar", x: 5, y: 5 } },
      },
    },
    npcAbilities: {
      lance: bolt({ castMs: 400, charge, cooldownMs: 60_000 }),
      hush: ability("direct", [{ do: "interrupt" }], { castMs: 400, cooldownMs: 60_000 }),
    },
    enemies: {
      flat: { ...shooter, attacks: [{ ...STONE, charge }] },
      tactical: {
        ...shooter,
        brain: "tactical",
        abilities: ["lance"],
        ai: { attack: { preferredDistance: 3 } },
      },
      heckler: {
        ...shooter,
        brain: "tactical",
        abilities: ["hush"],
        ai: { attack: { preferredDistance: 3 } },
      },
    },
  },
);
const range = (foe = dummy("e", 7, 10)) =>
  fight(content, { players: [player("a", 5, 10), player("b", 3, 3)], enemies: [foe] });
const loose = (f, more) => f.send({ type: "loose", ...more });

describe("a player's charge", () => {
  test.each([
    [1, 10],
    [25, 20],
    [50, 30],
    [200, 30],
  ])("held for %i ticks deals %i, whatever its shape", (ticks, dealt) => {
    for (const id of ["arrow", "smash", "bomb", "zap"]) {
      const f = range();
      f.cast(id, { hold: true, target: f.e.id }).wait(ticks - 1);
      expect(f.all("abilityCast")).toEqual([]);
      expect(loose(f).wait(20).hitsOn(f.e)).toEqual([dealt]);
    }
  });

  test("adds nothing to a cast that is not held, and a hold is ignored where there is no charge", () => {
    const f = range().cast("arrow").wait(20).cast("chant", { hold: true }).wait(70);
    expect(f.hitsOn(f.e)).toEqual([10, 10]);
  });

  test("is no longer than the host has seen, whatever a plain client says", () => {
    const f = range().cast("arrow", { hold: true });
    expect(loose(f, { heldTicks: 50 }).wait(20).hitsOn(f.e)).toEqual([10]);
  });

  test("flies the way that it is let go, is paid for once, and cools down from then", () => {
    const f = range().cast("arrow", { hold: true, aim: WEST }).wait(99);
    loose(f, { aim: EAST }).wait(20).cast("arrow");
    expect([f.hitsOn(f.e), f.a.client.energy, f.refusals()]).toEqual([[30], 90, ["notReady"]]);
    expect(f.wait(28).cast("arrow").a.client.energy).toBe(80);
  });

  test("is let go by a cast with loose only if that names its ability", () => {
    const f = range().cast("arrow", { hold: true });
    const letGo = (id) => f.send(commandFrom(f.a.id, { type: "cast", ability: id, loose: true })).wait(10);
    letGo("smash");
    letGo("nothing");
    expect([f.world.projectileCount, f.refusals()]).toEqual([0, ["noSuchAbility"]]);
    expect(letGo("arrow").world.projectileCount).toBe(1);
  });

  test("leaves no room for another cast", () => {
    expect(range().cast("arrow", { hold: true }).wait(60).cast("smash").refusals()).toEqual(["notReady"]);
  });

  test.each(["bomb", "zap"])("cannot be carried out of range: %s", (id) => {
    const f = range(dummy("e", 8.5, 10));
    f.cast(id, { hold: true, target: f.e.id });
    for (let i = 1; i <= 40; i++) f.move(5 - i * 0.1, 10);
    loose(f, { target: f.e.id }).wait(20);
    expect([f.all("abilityCast").length, f.hitsOn(f.e)]).toEqual([1, []]);
  });

  test.each([
    ["dashes", (f) => f.send({ type: "dash", aim: WEST })],
    ["disconnects", (f) => f.send({ type: "leave" }).wait(5).send({ type: "join", name: "a" })],
    ["connects again", (f) => f.send({ type: "join", name: "a" })],
    ["is downed", (f) => f.act((_, a) => a.damage(100)).act((world) => world.players[0].revive(), "b")],
    ["is stunned", (f) => f.act((_, a) => a.applyEffect("stunned"))],
    ["takes a portal to another area", (f) => f.move(5, 8.5)],
    ["changes class", (f) => f.act((_, a) => a.setClass("monk")).act((_, a) => a.grant("smash"))],
    ["sees the run reset", (f) => f.act((world) => world.resetRun())],
  ])("is lost when its player %s, who is then free to cast", (_, happen) => {
    const f = happen(range().cast("arrow", { hold: true }).wait(20)).wait(30);
    expect([loose(f).wait(20).world.projectileCount, f.a.phase]).toEqual([0, "idle"]);
    expect(f.cast("smash").wait(5).all("abilityCast")).toMatchObject([{ ability: "smash" }]);
  });

  test("is lost by one who falls in a safe area", () => {
    const f = fight(heroGame({ arrow: bolt({ charge }) }, { yard: { safe: true } }));
    f.cast("arrow", { hold: true }).act((_, a) => a.damage(100));
    expect([f.a.phase, loose(f).wait(10).world.projectileCount]).toEqual(["idle", 0]);
  });

  test.each([
    ["a hit", (f) => f.act((_, a) => a.damage(10))],
    ["a root", (f) => f.act((_, a) => a.applyEffect("rooted"))],
    ["a portal within the area", (f) => expect(f.move(5, 11.5).a.y).toBe(2)],
  ])("outlasts %s", (_, happen) => {
    const f = range().cast("arrow", { hold: true });
    happen(f);
    expect(loose(f.wait(50)).wait(5).inFlight()).toMatchObject([{ boost: 3 }]);
  });
});

describe.each([
  ["chant", 0],
  ["oath", 1],
])("a player's windup is broken unless it is uninterruptible: %s", (id, fired) => {
  test("by a stun", () => {
    const f = range()
      .cast(id)
      .act((_, a) => a.applyEffect("stunned"));
    expect(f.wait(60).world.projectileCount).toBe(fired);
  });

  test("by an interrupt", () => {
    const f = range(enemy("e", "heckler", 8, 10))
      .cast(id, { aim: WEST })
      .wait(60);
    expect([f.all("interrupted").length, f.world.projectileCount]).toEqual([1 - fired, fired]);
  });
});

test.each(["flat", "tactical"])("a %s brain holds its charge in full, as part of its telegraph", (type) => {
  const f = fight(content, {
    players: [player("a", 5, 10, { armor: "mail" })],
    enemies: [enemy("e", type, 8, 10)],
  });
  const [telegraph, active] = f.wait(120).all("enemyPhase");
  expect([active.tick - telegraph.tick, f.hitsOn(f.a)]).toEqual([20 + 50, [30 * 0.8]]);
  expect(f.a.client.kit.armor.durability).toBe(39);
});

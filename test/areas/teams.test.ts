import { describe, expect, test } from "vitest";
import { dangersIn } from "../../src/client/danger.ts";
import { checkNewContent } from "../../src/content/load.ts";
import { dummy, enemy, player, strike } from "../rules/builders.ts";
import { field, stage, viewOfPlay } from "../support/scenario.ts";
import { gameWith, play } from "./support.ts";

const content = gameWith({}, { hall: { rows: field(40) } });
const on = (team, ...rest) => ({ ...enemy(...rest), team });
const pairs = (staged, name) =>
  new Set(staged.all(name).map(({ attacker, victim }) => `${attacker} ${victim}`));

describe.each(["rusher", "melee"])("with a %s's brain", (type) => {
  test("an ally fights enemies, is fought by them, and never turns on a player", () => {
    const enemies = [on("players", "ally", type, 20, 20), enemy("foe", type, 24, 20)];
    const staged = play(content, { players: [player("a", 17, 20)], enemies }).until(300);
    expect(pairs(staged, "swingLanded")).toEqual(new Set(["ally foe", "foe ally"]));
    expect(pairs(staged, "damageAbsorbed")).not.toContain("ally a");
  });

  test("three teams fight until one is left", () => {
    const enemies = [
      on("reds", "r", type, 20, 20),
      on("blues", "b", type, 24, 20),
      on("greens", "g", type, 22, 23),
    ];
    const staged = play(content, { enemies }).until(3000);
    expect(new Set(staged.all("swingLanded").map(({ attacker }) => attacker))).toEqual(
      new Set(["r", "b", "g"]),
    );
    expect(staged.all("died").length).toBeGreaterThanOrEqual(2);
  });

  test("a neutral fights nobody, and nobody fights it", () => {
    const enemies = [
      on("neutral", "n", type, 20, 20),
      enemy("foe", type, 22, 20),
      on("players", "ally", type, 5, 30),
    ];
    const players = [{ ...player("a", 5, 31), pet: "pet-melee", stance: "aggressive" }];
    const staged = play(content, { players, enemies: [...enemies, on("neutral", "m", type, 6, 31)] }).until(
      300,
    );
    expect(
      staged.events.filter(({ event }) => /^(swingLanded|damageAbsorbed|castStarted)$/.test(event)),
    ).toEqual([]);
  });
});

test("a swing passes over an ally and a neutral, to the foe behind them", () => {
  const enemies = [
    ["players", 5.4],
    ["neutral", 5.6],
    ["rats", 6.2],
  ].map(([team, x]) => ({ ...dummy(team, x, 5, "rusher"), team }));
  expect(
    pairs(
      play(content, { players: [player("a", 5, 5)], enemies, script: [strike(1)] }).until(20),
      "swingLanded",
    ),
  ).toEqual(new Set(["a rats"]));
});

test("a neutral takes no harm from a script either", () => {
  const harm = (world) => {
    world.enemy("n").damage(10);
    world.enemy("n").applyEffect("burning");
  };
  const staged = play(content, { enemies: [on("neutral", "n", "rusher", 20, 20)], acts: [[1, harm]] }).until(
    200,
  );
  expect([staged.events, staged.enemy("n").hp]).toEqual([[], 42]);
});

test("an ally's telegraph is no danger to players", () => {
  const enemies = [on("players", "ally", "bulwark", 20, 20), enemy("foe", "bulwark", 21, 20)];
  const { play: played, world } = play(content, { enemies }).until(10);
  const view = viewOfPlay(played);
  expect(view.enemies.map(({ team, phase }) => `${team} ${phase}`)).toEqual([
    "players telegraph",
    "enemies telegraph",
  ]);
  expect(dangersIn(world.rules, view, 10).map(({ enemy }) => enemy)).toEqual([view.enemies[1].id]);
});

test("the density cap does not hold between enemies", () => {
  const enemies = [
    { ...dummy("t", 20, 20, "bulwark"), team: "rats" },
    enemy("x", "bulwark", 21, 20),
    enemy("y", "bulwark", 19, 20),
  ];
  expect(play(content, { enemies }).until(5).ticksOf("enemyPhase", { phase: "telegraph" })).toEqual([1, 1]);
});

describe("showHealth", () => {
  test("gives a row its share of health, and other rows none", () => {
    const enemies = [
      { ...dummy("shown", 20, 20, "rusher"), hp: 21 },
      { ...dummy("hidden", 30, 20, "spacer"), hp: 1 },
    ];
    const staged = play(content, { enemies, set: { "enemies.rusher.showHealth": true } });
    expect(viewOfPlay(staged.play).enemies.map(({ health }) => health)).toEqual([0.5, null]);
  });

  test("never rounds the living to 0, or the wounded to 1", () => {
    const set = { "enemies.rusher.showHealth": true, "enemies.rusher.hp": 1_000_000 };
    const enemies = [1, 999_999].map((hp) => ({ ...dummy(`${hp}`, 20, 20, "rusher"), hp }));
    expect(viewOfPlay(play(content, { enemies, set }).play).enemies.map(({ health }) => health)).toEqual([
      0.001, 0.999,
    ]);
  });

  test("is on for the tide game's pets, and for none of its enemies", () => {
    const { pets, enemies } = viewOfPlay(stage({ players: [{ id: "a", pet: "pet-healer" }] }).play);
    expect([pets.map(({ health }) => health), new Set(enemies.map(({ health }) => health))]).toEqual([
      [1],
      new Set([null]),
    ]);
  });
});

test("check warns of a team that is nearly one of the first three, and not of a neutral that has no attack", () => {
  const teams = ["player", "nuetral", "enemy", "neutral", "undead-enemies", "rats"];
  const { rusher } = content.enemies;
  const enemies = Object.fromEntries(
    teams.map((team) => [team, { ...rusher, team, attacks: team === "neutral" ? [] : rusher.attacks }]),
  );
  const { faults } = checkNewContent({ ...content, enemies, ai: {} });
  expect(
    faults.map(({ path, message }) => `${path[1]}: ${/Did you mean (.*)\?/.exec(message)?.[1]}`),
  ).toEqual(['player: "players"', 'nuetral: "neutral"', 'enemy: "enemies"']);
});

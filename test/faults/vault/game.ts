import { loadContent } from "../../../src/content/load.ts";
import { compileRules } from "../../../src/content/rules.ts";
import { SNAPSHOT_CHARS_PER_TICK } from "../../../src/session/checkpoints.ts";
import { gameRulesOf } from "../../../src/sim/script/definition.ts";
import { defineGame, z } from "../../../src/sim/script/index.ts";

/** The hall is this many rooms in a row. Each has a key, a coin, a boss and then a door that takes the key. */
export const ROOMS = [0, 1, 2, 3, 4];
const ROOM_WIDTH = 5;
export const doorX = (room) => (room + 1) * ROOM_WIDTH + 2;

function contentWith(bossHp) {
  const width = doorX(ROOMS.length);
  const objects = ROOMS.flatMap((room) => [
    [`key${room}`, { kind: "pickup", at: [doorX(room) - 3.5, 1.5], item: "key" }],
    [`coin${room}`, { kind: "pickup", at: [doorX(room) - 2.5, 1.5], item: "coin" }],
    [`boss${room}`, { kind: "spawn", type: "boss", at: [doorX(room) - 0.5, 2.5], tag: `boss${room}` }],
    [`door${room}`, { kind: "door", rect: [doorX(room), 1, 1, 2], key: "key" }],
  ]);
  const floor = `#${".".repeat(width - 2)}#`;
  const blow = { telegraphMs: 900, activeMs: 100, recoveryMs: 900, damage: 1 };
  return loadContent({
    movement: { moveSpeed: 12 },
    world: { start: "hall.start" },
    items: { key: { kind: "resource", name: "Key" }, coin: { kind: "resource", name: "Coin" } },
    enemies: { boss: { name: "Boss", hp: bossHp, moveSpeed: 0.1, attacks: [blow] } },
    areas: {
      hall: {
        rows: ["#".repeat(width), floor, floor, "#".repeat(width)],
        objects: { start: { kind: "point", at: [1.5, 1.5] }, ...Object.fromEntries(objects) },
      },
    },
  });
}

/** Each change to a profile is also booked in the world's `earned`, so the sessions' books say what it must hold. */
function gameWith(bounty, ballast) {
  const game = defineGame({
    state: z.object({ wins: z.int().default(0), earned: z.record(z.string(), z.int()).default({}) }),
    run: z.object({ ballast: z.string().default("") }),
    profile: z.object({ gold: z.int().default(0) }),
    sync: ({ profile }) => ({ gold: profile.gold }),
  });
  const pay = ({ state: { earned } }, { profile, name }, gold) => {
    profile.gold += gold;
    earned[name] = (earned[name] ?? 0) + gold;
  };
  game.command("gold.dig", z.object({}), (world, player) => pay(world, player, 1));
  game.on("runStarted", ({ run }) => {
    run.ballast = "x".repeat(ballast);
  });
  game.on("died", (world, { killer }) => pay(world, world.player(killer), bounty));
  game.on("died", ({ state }) => void state.wins++);
  game.on("doorChanged", (world, { door }) => world.after(300, "coin.drop", { at: door }));
  game.timer("coin.drop", z.object({ at: z.string() }), (world, { at }) => world.drop("coin", at));
  return gameRulesOf(game, `${bounty} ${ballast}`);
}

function buildsWith(ballast) {
  const build = (bossHp, bounty) => {
    const content = contentWith(bossHp);
    return { content, rules: compileRules(content, gameWith(bounty, ballast)) };
  };
  return { first: build(1, 10), richer: build(1, 25), tougher: build(25, 10) };
}

/** Each set is a game and two deploys of it. The large one's run is too long for a snapshot at every checkpoint. */
export const SMALL = buildsWith(0);
export const LARGE = buildsWith(7 * SNAPSHOT_CHARS_PER_TICK);

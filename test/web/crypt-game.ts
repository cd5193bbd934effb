// The rules of examples/crypt, with the party's gold in `state` in place of each player's `profile`.

import { defineGame, z } from "tidehost/game";

const PRICE = 5;
const BOUNTY = { skeleton: 1, lich: 20 } as Record<string, number>;

const game = defineGame({
  state: z.object({ wins: z.int().default(0), gold: z.int().default(0) }),
  run: z.object({ wave: z.int().default(0) }),
  sync: ({ state, run }) => ({ wins: state.wins, wave: run.wave, gold: state.gold }),
  commands: { "shop.buy": z.object({ item: z.enum(["potion"]) }) },
  events: { "shop.sold": z.object({ item: z.string() }) },
});

game.command("shop.buy", (world, player, { item }) => {
  if (world.state.gold < PRICE || !player.give(item)) return world.refuse("shop.no", "Not today.");
  world.state.gold -= PRICE;
  player.tell("shop.sold", { item });
});

game.on("zoneEntered", (world, { zone }) => {
  if (zone !== "crypt.ambush" || world.run.wave > 0) return;
  world.run.wave = 1;
  world.door("crypt.gate").close();
  world.spawn("skeleton", "crypt.pit", { count: 3 * world.players.length, tag: "wave" });
  world.after(2000, "trap.fire", { at: "crypt.spikes" });
});

game.timer("trap.fire", z.object({ at: z.string() }), (world, { at }) => {
  for (const body of world.near(at, 1.5)) body.damage(10);
});

game.on("died", (world, { type, killer }) => {
  const player = world.player(killer);
  if (player) world.state.gold += BOUNTY[type] ?? 0;
});

game.on("groupCleared", (world, { tag }) => {
  if (tag === "wave") world.door("crypt.gate").open();
  if (tag !== "boss") return;
  world.state.wins++;
  world.after(5000, "run.again");
});

game.on("partyWiped", (world) => world.after(3000, "run.again"));
game.timer("run.again", z.object({}), (world) => world.resetRun());

export default game;

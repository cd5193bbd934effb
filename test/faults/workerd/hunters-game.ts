import { defineGame } from "tidehost/game";

const game = defineGame({});

// Each player has a room of their own, as in the benchmarks.
game.on("joined", (world, { player }) => {
  const place = world.players.findIndex(({ id }) => id === player);
  world.player(player)?.teleport(`field.post-${place}`);
});

export default game;

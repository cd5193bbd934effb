// The classes need no code. These rules only let a player choose one, at the three props in the hall.

import { defineGame } from "tidehost/game";

const game = defineGame({});

game.on("interacted", (world, { player, object }) => {
  world.player(player)?.setClass(object.replace("hall.", ""));
});

export default game;

import { join } from "node:path";
import { scratch } from "../support/command.ts";

/** A game.ts with one command, which can succeed, refuse or throw. */
export const GAME = `import { defineGame, z } from "tidehost/game";
const game = defineGame({ state: z.object({ rung: z.int().default(0) }) });
game.command("bell.ring", z.object({ say: z.string() }), (world, player, { say }) => {
  player.give("shell", 1);
  world.tell("bell.rang", { by: player.id, say, rung: ++world.state.rung, luck: world.random() });
  if (say === "no") world.refuse("bell.refused", "Not now.");
  if (say === "crash") throw new Error("a secret of the host");
});
export default game;
`;

export const gameFile = (text = GAME) => join(scratch({ "game.ts": text }), "game.ts");

// A hall with a door across it, and a script that lines players up before the door and then shuts it.

import { loadContent } from "../../src/content/load.ts";
import { isInWall } from "../../src/sim/map/mover.ts";

/** The door's west face. */
export const DOOR_X = 10;

/** The doorway is rows 2 to 4, so some bodies brush its posts. */
export function hallContent(thickness) {
  const row = (cell) => ".".repeat(DOOR_X) + cell.repeat(thickness) + ".".repeat(14);
  return loadContent({
    world: { start: "hall.start" },
    areas: {
      hall: {
        rows: [..."##...##"].map(row),
        objects: {
          start: { kind: "point", at: [2.5, 3.5] },
          door: { kind: "door", rect: [DOOR_X, 2, thickness, 3], open: true },
        },
      },
    },
  });
}

export const HALL_GAME = `import { defineGame, z } from "tidehost/game";
const game = defineGame();
game.command("hall.place", z.object({ x: z.number(), y: z.number() }), (world, player, at) => {
  world.door("hall.door").open();
  player.teleport({ area: "hall", ...at });
});
game.command("hall.shut", z.object({ ms: z.number() }), (world, _player, { ms }) => world.after(ms, "hall.shutting"));
game.timer("hall.shutting", z.object({}), (world) => world.door("hall.door").close());
game.command("hall.push", z.object({ x: z.number() }), (_world, player, { x }) => player.push(x, 0));
export default game;`;

export const hasHeard = (game) => game.view.objects.some(({ open }) => open === false);
export const hostRowOf = (game) => game.view.players.find(({ id }) => id === game.playerId);

/** By the doors as that client has them. */
export function isWalledIn(game, { x, y }) {
  return isInWall(game.layout("hall").terrain, { x, y, radius: game.content.movement.radius });
}

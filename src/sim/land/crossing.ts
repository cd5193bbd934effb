import type { Dock } from "../../content/schema/land.ts";
import { arriveHome } from "../combat/life.ts";
import { HOME } from "../ids.ts";
import { point, pointFrom, within } from "../math/vector.ts";
import { teleport } from "../movement/owner-moves.ts";
import type { Player } from "../player.ts";
import { isInPlay, siteAt, type World } from "../world.ts";

const gate = point();

/** Takes a player who has walked up to a dock across it, if a land is docked there. */
export function crossIfAtDock(world: World, player: Player): void {
  const homeDocks = world.home.layout.docks;
  for (let dock = 0; dock < homeDocks.length; dock++) {
    if (!isInPlay(world, dock)) continue;
    const homeDock = homeDocks[dock];
    const landDock = siteAt(world, dock).layout.docks[0];
    if (!homeDock || !landDock) continue;
    if (player.dock === HOME && isAt(world, player, homeDock)) {
      teleport(player, dock, pointFrom(landDock.depositPoint));
      return;
    }
    if (player.dock === dock && isAt(world, player, landDock)) {
      arriveHome(world, player, pointFrom(homeDock.depositPoint));
      return;
    }
  }
}

function isAt(world: World, player: Player, dock: Dock): boolean {
  gate.x = dock.at[0];
  gate.y = dock.at[1];
  return within(player, gate, world.rules.content["land-dock"].crossingRadius);
}

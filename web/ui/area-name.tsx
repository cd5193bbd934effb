import type { Game } from "../../src/client/index.ts";
import { areaTitle } from "../scene/scene.ts";

/** Where the player is. Its key makes it appear afresh on each arrival. */
export function AreaName({ game }: { game: Game }) {
  const { area } = game.me;
  return (
    <h2 key={area} class="card area-name">
      {areaTitle(game, area)}
    </h2>
  );
}

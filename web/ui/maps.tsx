import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../../src/client/index.ts";
import { ENEMIES_TEAM } from "../../src/sim/core/teams.ts";
import { itemArt } from "../art/items.ts";
import { featuresOf } from "../play/features.ts";
import { sceneOf } from "../play/loop.ts";
import type { Camera } from "../scene/camera.ts";
import { cameraOver, drawMap, teamMark } from "../scene/map.ts";
import {
  areaTitle,
  type Island,
  isAtSea,
  islandsIn,
  nameOf,
  onChart,
  shownOn,
  unitsLeft,
} from "../scene/scene.ts";
import { type Side, sideOf } from "../scene/sides.ts";
import { Stage } from "../scene/stage.ts";
import { Picture } from "./icons.tsx";

/** How many units the small map shows from side to side, at sea and in a game's own area. */
const SMALL_MAP_SPAN = { sea: 52, room: 44 };
/** In CSS pixels to the unit. A game's own area may be one small room, which should still fill the panel. */
const MOST_ROOM_SCALE = 40;
const SIDE_NAMES: Partial<Record<Side, string>> = { enemy: "Enemies", ally: "Allies", neutral: "Neutral" };

export function SmallMap({ game, open }: { game: Game; open(): void }) {
  const span = SMALL_MAP_SPAN[isAtSea({ content: game.content, area: game.me.area }) ? "sea" : "room"];
  return (
    <button type="button" class="small-map" aria-label="Map" onClick={open}>
      <MapCanvas
        game={game}
        aim={(islands, { clientWidth }) => ({
          ...onChart(islands, game.me),
          scale: clientWidth / span,
        })}
      />
    </button>
  );
}

export function BigMap({ game }: { game: Game }) {
  const scene = sceneOf(game);
  const islands = islandsIn(scene);
  const atSea = featuresOf(game.content).tide && isAtSea(scene);
  const left = new Map<string, number>();
  for (const island of islands) {
    for (const [index, { item }] of island.layout.nodes.entries()) {
      left.set(item, (left.get(item) ?? 0) + unitsLeft(island, index));
    }
  }
  const teams = new Map<string, number>(atSea ? [[ENEMIES_TEAM, 0]] : []);
  for (const { team, phase } of shownOn(islands, game.view.enemies)) {
    if (phase !== "dead") teams.set(team, (teams.get(team) ?? 0) + 1);
  }
  // The map at sea shows several areas, and a player may be sent only their own.
  const visibility = game.content.world?.visibility;
  const isPartial = typeof visibility === "number" || (atSea && visibility === "area");
  const elsewhere = game.view.players.filter(({ area }) => !islands.some((island) => island.area === area));
  return (
    <div class="big-map">
      {!atSea && <h3>{areaTitle(game, scene.area)}</h3>}
      <MapCanvas
        game={game}
        aim={(shown, canvas) => cameraOver(shown, canvas, atSea ? undefined : MOST_ROOM_SCALE)}
      />
      <ul class="chips" aria-label={atSea ? "Left ashore" : "Who is where"}>
        {[...teams].map(([team, count]) => (
          <li key={team}>
            <Picture art={teamMark({ team })} box="-7 -7 14 14" />{" "}
            {atSea && team === ENEMIES_TEAM ? "Guards" : (SIDE_NAMES[sideOf({ team })] ?? team)}{" "}
            <b>{count}</b> {isPartial && <small>in sight</small>}
          </li>
        ))}
        {elsewhere.map(({ id, name, area }) => (
          <li key={id}>
            <bdi>{name}</bdi> <small>in {areaTitle(game, area)}</small>
          </li>
        ))}
        {[...left].map(([item, count]) => (
          <li key={item}>
            <Picture art={itemArt(game.content, item)} /> {nameOf(game.content.items, item)} <b>{count}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** It is drawn again whenever the panels are. */
function MapCanvas({ game, aim }: { game: Game; aim(islands: Island[], canvas: HTMLElement): Camera }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage>(null);
  useEffect(() => {
    if (!canvas.current?.clientWidth) return;
    const scene = sceneOf(game);
    stage.current ??= new Stage(canvas.current);
    drawMap(stage.current, scene, aim(islandsIn(scene), canvas.current));
  });
  return <canvas ref={canvas} />;
}

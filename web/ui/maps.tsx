import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../../src/client/index.ts";
import { itemArt } from "../art/items.ts";
import { sceneOf } from "../play/loop.ts";
import type { Camera } from "../scene/camera.ts";
import { cameraOver, drawMap } from "../scene/map.ts";
import { type Island, islandsIn, nameOf, onChart, unitsLeft } from "../scene/scene.ts";
import { Stage } from "../scene/stage.ts";
import { Picture } from "./icons.tsx";

/** How many units the small map shows from side to side. */
const SMALL_MAP_SPAN = 52;

export function SmallMap({ game, open }: { game: Game; open(): void }) {
  return (
    <button type="button" class="small-map" aria-label="Map" onClick={open}>
      <MapCanvas
        game={game}
        aim={(islands, { clientWidth }) => ({
          ...onChart(islands, game.me),
          scale: clientWidth / SMALL_MAP_SPAN,
        })}
      />
    </button>
  );
}

export function BigMap({ game }: { game: Game }) {
  const left = new Map<string, number>();
  for (const island of islandsIn(sceneOf(game))) {
    for (const [index, { item }] of island.layout.nodes.entries()) {
      left.set(item, (left.get(item) ?? 0) + unitsLeft(island, index));
    }
  }
  const guards = game.view.enemies.filter(({ phase }) => phase !== "dead").length;
  return (
    <div class="big-map">
      <MapCanvas game={game} aim={cameraOver} />
      <ul class="chips" aria-label="Left ashore">
        <li>
          <span class="guard">▲</span> Guards <b>{guards}</b>
        </li>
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

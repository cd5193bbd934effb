import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { layoutAt, newLayoutCache } from "../../../src/client/client-view.ts";
import { dangersIn } from "../../../src/client/danger.ts";
import type { GameContent } from "../../../src/client/game.ts";
import type { GameEvent, Point } from "../../../src/client/index.ts";
import type { Rules } from "../../../src/content/rules.ts";
import type { Inspection } from "../../../src/protocol/inspection.ts";
import { inRect } from "../../../src/sim/math/rect.ts";
import { distance } from "../../../src/sim/math/vector.ts";
import { type Camera, drawFrom, type Frame } from "../../scene/camera.ts";
import { drawMap } from "../../scene/map.ts";
import { chartOf, type Island, islandsIn, onChart, type Scene, shownOn } from "../../scene/scene.ts";
import { Stage } from "../../scene/stage.ts";
import { Tool } from "../parts.tsx";
import { bodiesIn } from "./focus.ts";
import { cameraFor, type Lens, zoomed } from "./lens.ts";
import { drawMarks, type Mark, markOf } from "./object-marks.ts";
import { objectsIn } from "./objects.ts";
import { drawMind } from "./overlay.ts";

export interface Spot extends Point {
  area: string;
}

interface ChartProps {
  rules: Rules;
  inspection: Inspection;
  area: string;
  /** The area that the user has asked for. When this changes, a camera that was dragged away comes back. */
  chosen?: string;
  picked: string | undefined;
  pick?(id: string | undefined): void;
  /** While given, a click goes here in place of picking. */
  aim?: (spot: Spot) => void;
  opensOn?: "whole" | "follow";
  /** What has happened since the last picture, for flashes and numbers. */
  events?: readonly GameEvent[];
  decorate?: (frame: Frame, islands: Island[]) => void;
  /** Drawn with the objects' own, in the coordinates of `area`. */
  marks?: readonly Mark[];
  children?: ComponentChildren;
}

/** Below this many pixels to the unit, bodies are drawn as marks. */
const MAP_SCALE = 13;
const DRAG_PIXELS = 5;
const PICK_PIXELS = 24;
const ZOOM = 1.4;

/** A world, drawn by the game's renderer. Drag to move, scroll to zoom, and click a body to pick it. */
export function Chart({
  rules,
  inspection,
  area,
  chosen,
  picked,
  pick,
  aim,
  opensOn = "follow",
  events,
  decorate,
  marks,
  children,
}: ChartProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage>();
  const [size, setSize] = useState("");
  const [lens, setLens] = useState<Lens>({ kind: opensOn });
  const [showsIds, setShowsIds] = useState(true);
  const camera = useRef<Camera>({ x: 0, y: 0, scale: 1 });
  const press = useRef<{ at: Point; from: Camera; isDrag: boolean } | undefined>(undefined);
  const wasDragged = useRef(false);
  const layouts = useMemo(() => newLayoutCache(rules), [rules]);
  const { view, nowMs } = inspection;
  const dangers = dangersIn(rules, view, view.tick);
  const scene: Scene = {
    content: rules.content as GameContent,
    view,
    nowMs,
    dangers,
    layout: (name) => layoutAt(layouts, view, name),
    area,
  };
  const islands = islandsIn(scene);
  const objects = islands.map((island) => objectsIn(rules, view, island.area));

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => setSize(`${element.clientWidth} ${element.clientHeight}`));
    observer.observe(element);
    setStage(new Stage(element));
    return () => observer.disconnect();
  }, []);
  useEffect(
    () => setLens((now) => (now.kind === "free" ? { kind: opensOn } : now)),
    [chartOf(scene), chosen],
  );
  useEffect(() => {
    for (const event of events ?? []) stage?.notice(event, scene);
  }, [events]);
  useEffect(() => {
    if (!stage || !canvas.current?.clientHeight) return;
    camera.current = cameraFor(lens, canvas.current, islands, inspection, { area, picked });
    const frame =
      camera.current.scale < MAP_SCALE
        ? drawMap(stage, scene, camera.current)
        : stage.draw(scene, camera.current);
    decorate?.(frame, islands);
    for (const [index, island] of islands.entries()) {
      const own = (showsIds && objects[index]?.map(markOf)) || [];
      const given = (island.area === area && marks) || [];
      drawFrom(frame, island, (local) => drawMarks(local, [...given, ...own]));
    }
    if (picked) drawMind(frame, islands, inspection, picked);
    // The renderer rounds the scale, and the pointer must go by the one that is drawn.
    camera.current = { ...camera.current, scale: 1 / frame.pixel };
  }, [stage, size, lens, layouts, inspection, area, picked, decorate, marks, showsIds]);

  const under = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top, width, height } = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    const { x, y, scale } = camera.current;
    return { x: x + (clientX - left - width / 2) / scale, y: y + (clientY - top - height / 2) / scale };
  };
  const pickNear = (at: Point): void => {
    const reach = Math.max(1.2, PICK_PIXELS / camera.current.scale);
    const near = shownOn(islands, bodiesIn(inspection))
      .map((body) => ({ id: body.id, gap: distance(onChart(islands, body), at) }))
      .filter(({ gap }) => gap <= reach);
    pick?.(near.sort((a, b) => a.gap - b.gap)[0]?.id);
  };
  const drag = ({ clientX, clientY }: PointerEvent): void => {
    if (!press.current) return;
    const { at, from } = press.current;
    press.current.isDrag ||= distance(at, { x: clientX, y: clientY }) > DRAG_PIXELS;
    const [x, y] = [from.x - (clientX - at.x) / from.scale, from.y - (clientY - at.y) / from.scale];
    if (press.current.isDrag) setLens({ kind: "free", x, y, scale: from.scale });
  };
  // Zoom from the scale that was asked for. The drawn one is rounded, so small turns of a wheel would never add
  // up.
  const zoom = (factor: number, about?: Point): void =>
    setLens(
      zoomed(
        lens,
        { ...camera.current, scale: ("scale" in lens && lens.scale) || camera.current.scale },
        factor,
        about,
      ),
    );

  return (
    <div class="chart" data-aiming={aim !== undefined}>
      <canvas
        ref={canvas}
        role="img"
        aria-label="The world"
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          press.current = { at: { x: event.clientX, y: event.clientY }, from: camera.current, isDrag: false };
        }}
        onPointerMove={drag}
        onPointerUp={() => {
          wasDragged.current = press.current?.isDrag ?? false;
          press.current = undefined;
        }}
        onClick={(event) => {
          if (wasDragged.current) return;
          if (aim) aim(spotAt(islands, under(event), area));
          else pickNear(under(event));
        }}
        onPointerCancel={() => {
          press.current = undefined;
        }}
        onWheel={(event) => {
          event.preventDefault();
          zoom(ZOOM ** Math.max(-1, Math.min(1, -event.deltaY / 150)), under(event));
        }}
      />
      <div class="lenses">
        <Tool label="Zoom in" icon="plus" terse repeats use={() => zoom(ZOOM)} />
        <Tool label="Zoom out" icon="minus" terse repeats use={() => zoom(1 / ZOOM)} />
        <Tool
          label="Show the whole area"
          icon="map"
          terse
          pressed={lens.kind === "whole"}
          use={() => setLens({ kind: "whole" })}
        />
        <Tool
          label="Follow"
          icon="target"
          terse
          pressed={lens.kind === "follow"}
          use={() => setLens({ kind: "follow" })}
        />
        {objects.some((list) => list.length > 0) && (
          <Tool
            label="Ids and unseen objects"
            icon="menu"
            terse
            pressed={showsIds}
            use={() => setShowsIds(!showsIds)}
          />
        )}
      </div>
      {children}
    </div>
  );
}

/** The area at a point, and the point in its coordinates. A point that is in none counts as in the one that is shown. */
function spotAt(islands: Island[], at: Point, shown: string): Spot {
  const inside = islands.find(({ x, y, layout: { terrain } }) =>
    inRect([x, y, terrain.width, terrain.height], at),
  );
  const { area = shown, x = 0, y = 0 } = inside ?? islands.find((island) => island.area === shown) ?? {};
  return { area, x: at.x - x, y: at.y - y };
}

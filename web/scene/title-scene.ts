import { BOAR, CRAB, GOLEM, OCTOPUS } from "../art/beasts.ts";
import { paletteOf, STONE } from "../art/colour.ts";
import { HOUND } from "../art/pets.ts";
import { sailorFor } from "../art/sailors.ts";
import { beginFrame, drawFrom, scaleToPlay } from "./camera.ts";
import { drawFigure } from "./figure.ts";
import { drawVoid, floorOf } from "./floor.ts";
import { Ground } from "./ground.ts";
import { luckAt } from "./noise.ts";
import { drawSea } from "./sea.ts";

const HOME = [
  "~~~~,,,,,~~~~~~",
  "~~,,,TTT,,,~~~~",
  "~,,TTT....,,~~~",
  ",,TT.......,,~~",
  ",,T........,===",
  ",,.........,===",
  ",,,.....T.,,~~~",
  "~,,,#..TT,,~~~~",
  "~~~,,,,,,,~~~~~",
];
const WILDS = [
  "~~~~~,,,,,,~~~",
  "~~~,,,.###,,,~",
  "~~,,....###T,,",
  "~,,........TT,",
  ",,,........TT,",
  ",,,.........T,",
  "~,,,......#.,,",
  "~~,,,,.TT..,,~",
  "~~~~,,,,,,,,~~",
];
const ROOM = ["###########", "#.........#", "#.........#", "#.........#", "###########"];

const CREW = [
  { art: sailorFor("p1").art, x: 13.6, y: 4.8, radius: 0.35 },
  { art: sailorFor("p2").art, x: 11.9, y: 5.2, radius: 0.35 },
  { art: sailorFor("p3").art, x: 10.2, y: 4.2, radius: 0.35 },
  { art: HOUND, x: 9.3, y: 5.1, radius: 0.28 },
];
const GUARDS = [
  { art: OCTOPUS, x: 4.2, y: 2.6, radius: 0.35 },
  { art: GOLEM, x: 6.4, y: 4, radius: 0.6 },
  { art: CRAB, x: 1.5, y: 4.4, radius: 0.35 },
  { art: BOAR, x: 3.9, y: 5.6, radius: 0.5 },
];

/** The first page's picture, which needs no server. Returns a function that stops it. */
export function showTitleScene(canvas: HTMLCanvasElement): () => void {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const shores = [
    { ground: groundOf(HOME, "#8bc46c"), cast: CREW, facing: 0 },
    { ground: groundOf(WILDS, "#5d9d6e"), cast: GUARDS, facing: Math.PI },
  ];
  let request = requestAnimationFrame(function drawFrame(elapsedMs) {
    request = requestAnimationFrame(drawFrame);
    const nowMs = calm ? 0 : elapsedMs;
    const scale = scaleToPlay(canvas);
    const frame = beginFrame(
      canvas,
      { x: 15.8, y: 4.5 - (0.29 * canvas.clientHeight) / scale, scale },
      nowMs,
    );
    const placed = shores.map((shore, index) => ({
      ...shore,
      x: index * (17 + 0.5 * Math.sin(nowMs / 3000)),
      y: 0,
      opacity: 1,
    }));
    drawSea(frame);
    for (const shore of placed) drawFrom(frame, shore, (local) => shore.ground.drawWater(local));
    for (const { ground, cast, facing, ...corner } of placed) {
      drawFrom(frame, corner, (local) => {
        ground.drawLand(local);
        for (const actor of cast)
          drawFigure(local, { ...actor, facing, squash: 0.04 * Math.sin(nowMs / 260 + actor.x) });
      });
    }
  });
  return () => cancelAnimationFrame(request);
}

/** The same for a game without the tide: some players in a room. */
export function showPlainTitleScene(canvas: HTMLCanvasElement): () => void {
  const floor = floorOf(ROOM, STONE);
  const resizing = new ResizeObserver(() => {
    const scale = scaleToPlay(canvas);
    const frame = beginFrame(canvas, { x: 5.5, y: 2.5 - (0.31 * canvas.clientHeight) / scale, scale }, 0);
    drawVoid(frame);
    floor.draw(frame);
    for (const [index, id] of ["p1", "p2", "p3"].entries()) {
      const at = { x: 3.8 + 1.7 * index, y: 2.6 + 0.4 * (index % 2) };
      drawFigure(frame, { ...at, art: sailorFor(id).art, radius: 0.35, facing: index === 2 ? Math.PI : 0 });
    }
  });
  resizing.observe(canvas);
  return () => resizing.disconnect();
}

function groundOf(rows: string[], ground: string): Ground {
  const scatter = rows.flatMap((row, y) =>
    Array.from(row).flatMap((cell, x) =>
      cell === "." && luckAt(x, y) < 0.4
        ? { kind: luckAt(x, y) < 0.15 ? "flower" : "grass", x: x + luckAt(x, y, 1), y: y + luckAt(x, y, 2) }
        : [],
    ),
  );
  return new Ground({ rows, scatter }, paletteOf({ palette: { ground } }));
}

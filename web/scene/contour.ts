import { luckAt } from "./noise.ts";

type Corner = [x: number, y: number];

const WOBBLE = 0.24;

/** Each side of a cell, clockwise: the neighbour beyond it, and the corners that it runs from and to. */
const SIDES = [
  [0, -1, 0, 0, 1, 0],
  [1, 0, 1, 0, 1, 1],
  [0, 1, 1, 1, 0, 1],
  [-1, 0, 0, 1, 0, 0],
] as const;

/** A smooth outline of the cells that are `inside`. It keeps close to their sides, where bodies stop. */
export function contour(width: number, height: number, inside: (x: number, y: number) => boolean): Path2D {
  const has = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height && inside(x, y);
  const key = ([x, y]: Corner): number => y * (width + 1) + x;
  const onward = new Map<number, Corner[]>();
  const starts: Corner[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!has(x, y)) continue;
      for (const [outX, outY, fromX, fromY, toX, toY] of SIDES) {
        if (has(x + outX, y + outY)) continue;
        const from: Corner = [x + fromX, y + fromY];
        starts.push(from);
        onward.set(key(from), [...(onward.get(key(from)) ?? []), [x + toX, y + toY]]);
      }
    }
  }
  const path = new Path2D();
  for (const start of starts) {
    const loop: Corner[] = [];
    for (let at = onward.get(key(start))?.pop(); at; at = onward.get(key(at))?.pop()) loop.push(at);
    if (loop.length > 0) addCurve(path, midpoints(loop).map(wobbled));
  }
  return path;
}

function midpoints(loop: Corner[]): Corner[] {
  return loop.map(([x, y], index) => {
    const [lastX, lastY] = loop.at(index - 1) as Corner;
    return [(x + lastX) / 2, (y + lastY) / 2];
  });
}

/** Moves a corner by a little noise, so that a shore does not follow the grid's straight lines. */
function wobbled([x, y]: Corner): Corner {
  return [x + (luckAt(2 * x, 2 * y) - 0.5) * WOBBLE, y + (luckAt(2 * x, 2 * y, 1) - 0.5) * WOBBLE];
}

function addCurve(path: Path2D, handles: Corner[]): void {
  const joints = midpoints(handles);
  path.moveTo(...(joints[0] as Corner));
  for (const [index, handle] of handles.entries()) {
    path.quadraticCurveTo(...handle, ...(joints[(index + 1) % joints.length] as Corner));
  }
  path.closePath();
}

// A flow field tells each cell of a terrain which goal is the nearest on foot, and the first step toward it. Ground
// that no goal can be reached from leads to its own cell that is nearest to one.
//
// A sweep fills the field outward from the goals, a few cells in each tick, and the sweep before it answers for the
// cells that it has yet to reach. So all that a field holds follows from what its last two sweeps began with and the
// work that the latest has done, and a snapshot needs no more than those.

import type { Point } from "../../math/vector.ts";
import type { Doorway } from "../doorways.ts";
import { BLOCKED, type Terrain } from "../terrain.ts";
import {
  type Directions,
  type Flood,
  isReached,
  isSpent,
  newDirections,
  newFlood,
  offsetsOf,
  restart,
  seed,
  spread,
  UNSEEN,
  WALL,
} from "./flood.ts";

/** What a sweep begins with. Each array is only as long as its count says, so that filling it allocates nothing. */
export interface Survey {
  goalCount: number;
  /** By goal: whatever number the caller knows it by, and its cell. */
  readonly ids: number[];
  readonly cells: number[];
  /** By doorway. */
  readonly shut: boolean[];
}

/** Its labels are places in its survey's goals. */
export interface Sweep extends Directions {
  survey: Survey;
}

export interface FlowField {
  readonly terrain: Terrain;
  readonly stride: number;
  readonly offsets: Int32Array;
  readonly doorways: readonly Doorway[];
  /** What a sweep's steps begin as, with every door open, and how many of those cells are ground. */
  readonly blank: Uint8Array;
  readonly ground: number;
  readonly onFoot: Flood;
  /** It spreads through walls, to find where ground that is cut off comes nearest. Many fields never need one. */
  overWalls: Flood | null;
  isOverWallsBegun: boolean;
  latest: Sweep;
  former: Sweep;
  /** How many cells the latest sweep has spread from. */
  work: number;
}

export function newSurvey(doorways: number): Survey {
  return { goalCount: 0, ids: [], cells: [], shut: new Array(doorways).fill(false) };
}

export function newFlowField(terrain: Terrain, doorways: readonly Doorway[]): FlowField {
  const { width, height, cells } = terrain;
  const stride = width + 2;
  const blank = new Uint8Array(stride * (height + 2)).fill(WALL);
  let ground = 0;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if (cells[row * width + column] === BLOCKED) continue;
      blank[(row + 1) * stride + column + 1] = UNSEEN;
      ground++;
    }
  }
  const bordered = doorways.map((doorway) =>
    doorway.map((cell) => cell + stride + 1 + 2 * Math.floor(cell / width)),
  );
  for (const doorway of bordered) ground += mark(blank, doorway, UNSEEN);
  const newSweep = (): Sweep => {
    const { steps, labels } = newDirections(blank.length);
    return { steps, labels, survey: newSurvey(doorways.length) };
  };
  const latest = newSweep();
  return {
    terrain,
    stride,
    offsets: offsetsOf(stride),
    doorways: bordered,
    blank,
    ground,
    onFoot: newFlood(stride, latest),
    overWalls: null,
    isOverWallsBegun: false,
    latest,
    former: newSweep(),
    work: 0,
  };
}

/** Returns how many of the cells it has changed. */
function mark(steps: Uint8Array, doorway: Doorway, step: number): number {
  let changed = 0;
  for (let i = 0; i < doorway.length; i++) {
    if (steps[doorway[i] as number] !== step) changed++;
    steps[doorway[i] as number] = step;
  }
  return changed;
}

/** A field numbers its cells in its own way, since it has a border. A point beyond the edge counts as on it. */
export function cellOf({ terrain, stride }: FlowField, { x, y }: Point): number {
  const column = Math.max(0, Math.min(terrain.width - 1, x | 0));
  return (Math.max(0, Math.min(terrain.height - 1, y | 0)) + 1) * stride + column + 1;
}

export function centreOfCell(out: Point, { width }: Terrain, cell: number): void {
  const row = (cell / (width + 2)) | 0;
  out.x = cell - row * (width + 2) - 0.5;
  out.y = row - 0.5;
}

/** The sweep that has the newest word on a cell, if either has reached it. */
export function sweepAt({ latest, former }: FlowField, cell: number): Sweep | undefined {
  if (isReached(latest, cell)) return latest;
  return isReached(former, cell) ? former : undefined;
}

export function isSameSurvey(a: Survey, b: Survey): boolean {
  if (a.goalCount !== b.goalCount) return false;
  for (let i = 0; i < a.goalCount; i++) if (a.ids[i] !== b.ids[i] || a.cells[i] !== b.cells[i]) return false;
  for (let i = 0; i < a.shut.length; i++) if (a.shut[i] !== b.shut[i]) return false;
  return true;
}

/** Call it once the latest sweep is over. The field keeps the survey, and returns one that it has done with. */
export function beginSweep(field: FlowField, survey: Survey): Survey {
  const { former: sweep, onFoot, doorways } = field;
  const spare = sweep.survey;
  sweep.survey = survey;
  field.former = field.latest;
  field.latest = sweep;
  field.work = 0;
  field.isOverWallsBegun = false;
  sweep.steps.set(field.blank);
  onFoot.directions = sweep;
  onFoot.unseen = field.ground;
  for (let door = 0; door < doorways.length; door++)
    if (survey.shut[door]) onFoot.unseen -= mark(sweep.steps, doorways[door] as Doorway, WALL);
  seedGoals(onFoot, survey);
  return spare;
}

function seedGoals(flood: Flood, { goalCount, cells }: Survey): void {
  restart(flood);
  for (let goal = 0; goal < goalCount; goal++) seed(flood, cells[goal] as number, goal);
}

export function isSwept({ onFoot, latest }: FlowField): boolean {
  return isSpent(onFoot) && (onFoot.unseen === 0 || latest.survey.goalCount === 0);
}

/** Spreads from up to `budget` more cells. How a sweep's work is cut up has no bearing on what it finds. */
export function advanceSweep(field: FlowField, budget: number): void {
  const end = field.work + budget;
  while (field.work < end && !isSwept(field)) {
    if (isSpent(field.onFoot)) lookOverWalls(field);
    else field.work += spread(field.onFoot, end - field.work);
  }
}

/** The first cell of a cut-off region that this flood comes to is the region's nearest, and so becomes its seed. */
function lookOverWalls(field: FlowField): void {
  field.overWalls ??= newFlood(field.stride, newDirections(field.blank.length));
  const { overWalls, stride, latest } = field;
  const { steps, labels } = overWalls.directions;
  if (!field.isOverWallsBegun) {
    field.isOverWallsBegun = true;
    steps.fill(WALL);
    for (let row = 1; row <= field.terrain.height; row++)
      steps.fill(UNSEEN, row * stride + 1, (row + 1) * stride - 1);
    seedGoals(overWalls, latest.survey);
  }
  spread(overWalls, 1);
  field.work++;
  const cell = overWalls.latest;
  if (latest.steps[cell] === UNSEEN) seed(field.onFoot, cell, labels[cell] as number);
}

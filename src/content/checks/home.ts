import { errorAt, type Fault, faultsUnder } from "../../faults/fault.ts";
import { counted } from "../../faults/wording.ts";
import { centreOf } from "../../sim/map/terrain.ts";
import { UNREACHABLE } from "../../sim/map/walking-distance.ts";
import { pointFrom, within } from "../../sim/math/vector.ts";
import type { Dock } from "../../sim/modules/tide/definitions.ts";
import type { Draft } from "../draft.ts";
import type { Content } from "../schema/content.ts";
import { HOME_FREE_REACH } from "../schema/values.ts";
import {
  checkClearOfCrossings,
  checkDock,
  checkFooting,
  type Island,
  islandOf,
  shoreObstruction,
} from "./dock.ts";

export function* checkHome(content: Draft<Content>): Generator<Fault> {
  const { rows, spawn, docks = [] } = content.home ?? {};
  if (!rows) return;
  const island = islandOf(rows, spawn, "the spawn");
  yield* checkFooting(island, ["home", "spawn"], spawn);
  yield* checkClearOfCrossings(content, docks, ["home", "spawn"], spawn);
  for (const [index, dock] of docks.entries()) {
    const path = ["home", "docks", index];
    const faults = faultsUnder(path, checkDock(content, island, dock, docks));
    yield* faults;
    const obstruction = shoreObstruction(content, island, dock);
    if (obstruction) yield errorAt(path, obstruction);
    // The ground around a misplaced dock says nothing of the ground around its right place.
    if (!faults.some((fault) => fault.path.at(-1) === "at")) {
      yield* faultsUnder(path, checkFreeArea(content, island, dock, docks));
    }
  }
}

function* checkFreeArea(
  content: Draft<Content>,
  { terrain, walk }: Island,
  dock: Draft<Dock>,
  docks: Draft<Dock>[],
): Generator<Fault> {
  const { socketNoBuildRadius: shore, minHomeFreeCells: least = 0 } = content["land-dock"] ?? {};
  if (!dock.at || !walk || shore === undefined) return;
  const at = pointFrom(dock.at);
  const reach = shore + HOME_FREE_REACH;
  const shores = docks.flatMap((each) => (each.at ? pointFrom(each.at) : []));
  const free = walk.steps.filter((steps, cell) => {
    if (steps === UNREACHABLE) return false;
    const centre = centreOf(terrain, cell);
    return within(at, centre, reach) && !shores.some((other) => within(other, centre, shore));
  }).length;
  if (free >= least) return;
  yield errorAt(
    [],
    `has ${counted(free, "cell")} of free ground within ${HOME_FREE_REACH} of its clear shore, and minHomeFreeCells is ${least}. Widen the island there.`,
  );
}

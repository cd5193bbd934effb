// A flow field is saved as what its last two sweeps began with, and is swept again from those as it is read.

import {
  advanceSweep,
  beginSweep,
  cellOf,
  centreOfCell,
  type FlowField,
  newSurvey,
  type Survey,
} from "../../map/flow-field/field.ts";
import { point } from "../../math/vector.ts";
import type { EntityId } from "../ids.ts";
import { newQuarry, type Quarry } from "../quarry.ts";
import type { World } from "../world.ts";
import { unlessEmpty } from "./area-format.ts";

export interface SavedQuarry extends Pick<Quarry, "groups" | "only" | "surveyedTick" | "wantedTick"> {
  area: string;
  former: SavedSurvey;
  latest: SavedSurvey;
  work: number;
}

interface SavedSurvey {
  /** By column and row, which still mean something if the map has changed its size. */
  goals: [id: EntityId, column: number, row: number][];
  /** Places in the area's doors. */
  shut: number[];
}

export function saveQuarries(world: World): SavedQuarry[] | undefined {
  // A land may have gone since the tick last dropped the fields that it has no use for.
  const quarries = world.quarries.filter(({ area }) => world.areas[area.index] === area);
  return unlessEmpty(
    quarries.map(({ area, groups, only, surveyedTick, wantedTick, field }) => ({
      ...{ area: area.name, groups, only, surveyedTick, wantedTick },
      former: saveSurvey(field, field.former.survey),
      latest: saveSurvey(field, field.latest.survey),
      work: field.work,
    })),
  );
}

function saveSurvey({ terrain }: FlowField, { goalCount, ids, cells, shut }: Survey): SavedSurvey {
  const at = point();
  return {
    goals: ids.slice(0, goalCount).map((id, goal) => {
      centreOfCell(at, terrain, cells[goal] as number);
      return [id, Math.floor(at.x), Math.floor(at.y)];
    }),
    shut: shut.flatMap((isShut, door) => (isShut ? door : [])),
  };
}

export function restoreQuarries(world: World, saved: readonly SavedQuarry[] = []): void {
  for (const { area: name, groups, only, surveyedTick, wantedTick, former, latest, work } of saved) {
    const area = world.areas.find((each) => each?.name === name);
    if (!area) continue;
    const quarry = Object.assign(newQuarry(area, groups, only), { surveyedTick, wantedTick });
    const { field } = quarry;
    beginSweep(field, readSurvey(field, former));
    advanceSweep(field, MOST_WORK_BY_CELL * field.blank.length);
    beginSweep(field, readSurvey(field, latest));
    advanceSweep(field, work);
    world.quarries.push(quarry);
  }
}

/** Each of two floods has a cell in each of its two queues at most once. */
const MOST_WORK_BY_CELL = 4;

function readSurvey(field: FlowField, { goals, shut }: SavedSurvey): Survey {
  const survey = newSurvey(field.doorways.length);
  for (const [id, column, row] of goals) {
    survey.ids.push(id);
    survey.cells.push(cellOf(field, point(column, row)));
  }
  survey.goalCount = goals.length;
  for (const door of shut) if (door < survey.shut.length) survey.shut[door] = true;
  return survey;
}

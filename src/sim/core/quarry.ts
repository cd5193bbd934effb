import { type FlowField, newFlowField, newSurvey, type Survey } from "../map/flow-field/field.ts";
import { LONG_AGO } from "../math/time.ts";
import type { Area } from "./area.ts";
import type { EntityId } from "./ids.ts";

/** A group of targets, and the one flow field that leads all its hunters to the nearest of them. */
export interface Quarry {
  readonly area: Area;
  /** The groups of the spatial hash that its targets are in. */
  readonly groups: number;
  /** A taunter, who is then its only target. */
  readonly only: EntityId;
  readonly field: FlowField;
  /** Room for the next survey. */
  spare: Survey;
  /** When its targets and doors were last surveyed, and when a hunter last asked for it. */
  surveyedTick: number;
  wantedTick: number;
}

export function newQuarry(area: Area, groups: number, only: EntityId): Quarry {
  const doorways = area.doors.map(({ doorway }) => doorway);
  const field = newFlowField(area.terrain, doorways);
  return {
    area,
    groups,
    only,
    field,
    spare: newSurvey(doorways.length),
    surveyedTick: LONG_AGO,
    wantedTick: 0,
  };
}

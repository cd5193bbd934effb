// Every object of an area, as it stands now. A view has only those that players can see, so the rest come from the rules.

import type { ObjectView, View } from "../../../src/client/index.ts";
import type { Rules } from "../../../src/content/rules.ts";
import type { ObjectDefinition, ObjectKind, PlaceName } from "../../../src/sim/core/definitions/object.ts";
import { landName } from "../../../src/sim/modules/tide/definitions.ts";

export interface InspectedObject extends Pick<ObjectView, "id" | "area" | "x" | "y" | "rect"> {
  kind: ObjectKind;
  /** Its settings and its state, in a few words. */
  detail: string;
  /** The game's renderer draws it. */
  isVisible: boolean;
}

export function objectsIn(rules: Rules, view: View, area: string): InspectedObject[] {
  const seen = new Map(view.objects.filter((each) => each.area === area).map((each) => [each.id, each]));
  const defined = definitionsIn(rules, view, area).map((object) => {
    const { name, kind, x, y, rect } = object;
    const id = `${area}.${name}`;
    const detail = detailOf(rules, object, seen.get(id));
    return { id, area, kind, x, y, rect, detail, isVisible: seen.delete(id) };
  });
  const dropped = [...seen.values()].map((pickup) => ({
    ...pickup,
    detail: `${pickup.count} ${pickup.item}, dropped`,
    isVisible: true,
  }));
  return [...defined, ...dropped];
}

function definitionsIn(rules: Rules, view: View, area: string): readonly ObjectDefinition[] {
  const land = view.lands.find(({ dock }) => landName(dock) === area);
  return (land ? rules.tide?.lands.get(land.template) : rules.fixedAreas.get(area))?.objects ?? [];
}

function detailOf({ npcTypes }: Rules, object: ObjectDefinition, seen: ObjectView | undefined): string {
  switch (object.kind) {
    case "door":
      return `${seen?.open ? "open" : "shut"}${object.key ? `, key ${object.key}` : ""}`;
    case "portal":
      return `to ${spelled(object.to)}${object.party ? ", for the party" : ""}`;
    case "pickup":
      return `${object.count} ${object.item}${seen ? "" : ", taken"}`;
    case "spawn":
      return `${object.count} ${object.type}, ${teamAndTag(object.team ?? npcTypes.get(object.type)?.team, object.tag)}`;
    case "prop":
      return object.solid ? "solid" : "";
    default:
      return "";
  }
}

export function teamAndTag(team: string | undefined, tag?: string | null): string {
  return tag ? `${team}, tag ${tag}` : `${team}`;
}

function spelled(place: PlaceName): string {
  return typeof place === "string" ? place : `${place.area} at ${place.x}, ${place.y}`;
}

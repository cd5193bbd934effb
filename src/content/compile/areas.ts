// Areas and their objects, as the host and its clients both play by them.

import type { AreaDefinition } from "../../sim/core/definitions/index.ts";
import type { ObjectDefinition } from "../../sim/core/definitions/object.ts";
import { sortedEntries } from "../../sim/math/hash.ts";
import { centreOfRect } from "../../sim/math/rect.ts";
import { pointFrom } from "../../sim/math/vector.ts";
import type { AreaContent, ObjectContent } from "../schema/area.ts";
import type { Content } from "../schema/content.ts";

export const HOME_AREA = "home";

/** An area, home or a land. */
type Ground = Pick<AreaContent, "rows" | "objects">;

/** The areas that are always there, by id: home, if the game has one, and then the rest in the order of their ids. */
export function fixedAreas({
  home,
  areas = {},
}: Pick<Partial<Content>, "home" | "areas">): Map<string, AreaDefinition> {
  const all = sortedEntries<Ground & Pick<AreaContent, "safe" | "awake">>(areas);
  if (home) all.unshift([HOME_AREA, { ...home, safe: true, awake: false }]);
  return new Map(
    all.map(([name, area]) => {
      const { safe, awake } = area;
      const ground = { rows: walkableRows(area), objects: compileObjects(area) };
      return [name, { name, ...ground, neverSleeps: awake, safe, heals: safe, allowsCrafting: safe }];
    }),
  );
}

/** In the order of their ids, so that the order of keys in a file decides nothing. */
export function compileObjects({ objects = {} }: Ground): ObjectDefinition[] {
  return sortedEntries(objects).map(([name, object]) => compileObject(name, object));
}

function compileObject(name: string, { meta: _meta, ...object }: ObjectContent): ObjectDefinition {
  const rect = ("rect" in object && object.rect) || null;
  const at = ("at" in object && object.at) || null;
  const placed = { name, rect, ...(rect ? centreOfRect(rect) : pointFrom(at ?? [0, 0])) };
  if (object.kind !== "door") return { ...object, ...placed } as ObjectDefinition;
  return { ...placed, kind: "door", rect: object.rect, key: object.key, startsOpen: object.open };
}

/** The rows, with water in the cell of each solid prop: it stops bodies and paths, and not sight. */
export function walkableRows({ rows, objects = {} }: Ground): readonly string[] {
  const walkable = [...rows];
  for (const object of Object.values(objects)) {
    if (object.kind !== "prop" || !object.solid) continue;
    const [column, row] = [Math.floor(object.at[0]), Math.floor(object.at[1])];
    const text = walkable[row] as string;
    walkable[row] = `${text.slice(0, column)}~${text.slice(column + 1)}`;
  }
  // The same rows are the same array, so that whatever is cached by them is shared.
  return walkable.every((text, row) => text === rows[row]) ? rows : walkable;
}

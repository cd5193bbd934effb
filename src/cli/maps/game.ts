import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Draft, draftOf } from "../../content/draft.ts";
import { type Content, contentSchema } from "../../content/schema/content.ts";
import { isError } from "../../faults/fault.ts";
import { readContentFolder } from "../files/content-folder.ts";
import { PACKAGE_DIR } from "../files/project-paths.ts";
import { fileFault } from "../files/report.ts";
import { Refusal } from "./refusal.ts";

/** The content that a land is imported for. Its docks, guards and resources give the defaults. */
export interface Game {
  dir: string;
  content: Draft<Content>;
  crossingRadius: number;
  clearShore: number;
}

const SHIPPED = join(PACKAGE_DIR, "data");
const NO_HOME =
  "This game has no home.json. `tidehost import` writes a land, which needs a home to dock at. " +
  'For an area, put the map\'s "rows" in areas/ID.json.';

/** The folder that is named, else the one that the land is written into, else `data`, else Tidehost's own. */
export function openGame(named: string | undefined, out: string | undefined): Game {
  const likely = out && isInLandsFolder(out) ? [join(dirname(out), ".."), "data"] : ["data"];
  const dir = named ?? likely.find(holdsContent) ?? SHIPPED;
  const { source, faults } = readContentFolder(dir);
  // Faults elsewhere must not stop an import: the land that is missing or broken may be this very one.
  const content = draftOf(contentSchema, source);
  if (Object.keys(source).length === 0) throw new Refusal(faults.filter(isError));
  if (source.home === undefined) throw new Refusal([fileFault(dir, NO_HOME)]);
  const { crossingRadius, socketNoBuildRadius: clearShore } = content["land-dock"] ?? {};
  if (crossingRadius === undefined || clearShore === undefined) throw new Refusal(faults.filter(isError));
  return { dir, content, crossingRadius, clearShore };
}

function holdsContent(dir: string): boolean {
  return ["land-dock.json", "home.json", "world.json"].some((name) => existsSync(join(dir, name)));
}

export function isInLandsFolder(file: string): boolean {
  return basename(dirname(resolve(file))) === "lands";
}

import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { checkScenario, type Scenario } from "../../scenario/load.ts";
import { type Fault, isError } from "../../sim/content/faults.ts";
import { readContentFolder } from "./content-folder.ts";
import { type JsonFile, readJsonFile } from "./json-file.ts";
import type { LocatedFault } from "./report.ts";

export interface ReadScenario {
  /** Present unless a fault is an error. */
  scenario?: Scenario;
  faults: LocatedFault[];
}

/** Reads a scenario, its land file and its content, and places each fault in its own file. It never throws. */
export function readScenarioFile(path: string, dataDir: string): ReadScenario {
  const file = readJsonFile(path);
  const folder = readContentFolder(dataDir);
  const faults = [...file.faults, ...folder.faults.filter(isError)];
  if (file.value === undefined || !folder.content) return { faults };

  let land: JsonFile | undefined;
  const checked = checkScenario(file.value, folder.source, (name) => {
    land = readJsonFile(findLand(name, [dirname(path), ".", dataDir]));
    faults.push(...land.faults);
    return land.value;
  });
  const locate = (fault: Fault): LocatedFault =>
    land?.value !== undefined && fault.path[0] === "map"
      ? land.locate({ ...fault, path: fault.path.slice(1) })
      : file.locate(fault);
  const all = faults.concat(checked.faults.map(locate));
  return all.some(isError) ? { faults: all } : { scenario: checked.scenario, faults: all };
}

/** A path that was typed on Windows works everywhere. */
function findLand(name: string, folders: string[]): string {
  const typed = name.replaceAll("\\", "/");
  const places = isAbsolute(typed) ? [typed] : folders.map((folder) => join(folder, typed));
  return places.find(existsSync) ?? places[0] ?? typed;
}

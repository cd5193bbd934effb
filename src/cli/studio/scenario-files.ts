import { existsSync, readdirSync } from "node:fs";
import { sep } from "node:path";
import { valueAt } from "../../faults/path.ts";
import type { ScenarioSource, StudioProject } from "../../protocol/studio.ts";
import { readJsonFile } from "../files/json-file.ts";
import { readScenarioFile } from "../files/scenario-file.ts";

export const SCENARIO_FOLDERS = ["scenarios", "examples/scenarios"];

/** Each is named by its path in the project. A land file that lies among them is left out. */
export function listScenarios(): StudioProject["scenarios"] {
  return SCENARIO_FOLDERS.filter((folder) => existsSync(`${folder}/`))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .map((name) => name.replaceAll(sep, "/"))
    .filter((name) => name.endsWith(".json") && !name.includes("/."))
    .sort()
    .flatMap((name) => {
      const { value } = readJsonFile(name);
      const description = valueAt(value, ["description"]);
      if (valueAt(value, ["rows"]) !== undefined) return [];
      return { name, description: typeof description === "string" ? description : undefined };
    });
}

/** What the page needs to play a scenario for itself. */
export function readScenarioSource(name: string, dataDir: string, gameFile?: string): ScenarioSource {
  const { scenario, faults } = readScenarioFile(name, dataDir, {}, gameFile);
  if (!scenario) return { faults };
  return {
    value: readJsonFile(name).value,
    land: scenario.rules.lands.get(scenario.pinnedLand ?? ""),
    faults,
  };
}

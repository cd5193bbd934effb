import type { Rules } from "../content/rules.ts";
import type { ScenarioFile } from "./schema.ts";

/** A scenario that is fit to play. Plays share it, and never change it. */
export interface Scenario extends Omit<ScenarioFile, "set" | "map"> {
  /** The content with `set` applied, and with the map among its lands. */
  rules: Rules;
  /** The land that stays docked, or `null` if the tide runs. */
  pinnedLand: string | null;
  /** The area that its `map` stands for, where that is not a land of the tide. */
  mapArea: string | null;
}

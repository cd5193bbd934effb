import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { draftOf } from "../content/draft.ts";
import { checkLand } from "../content/load.ts";
import { landSchema } from "../content/schema/land.ts";
import { describeFault, faultsFromZod, isError, type LocatedFault } from "../faults/fault.ts";
import { counted, listed, show } from "../faults/wording.ts";
import { plainRows } from "../sim/map/terrain.ts";
import { fileFault, formatFaults } from "./files/report.ts";
import { type Game, openGame } from "./maps/game.ts";
import { importLand } from "./maps/land.ts";
import {
  changedKeys,
  checkDestination,
  NEW_FILE,
  readLandFile,
  withFields,
  writeLandFile,
} from "./maps/land-file.ts";
import { roomNeeded } from "./maps/marked.ts";
import { readMap } from "./maps/read.ts";
import { Refusal } from "./maps/refusal.ts";
import type { Sketch } from "./maps/sketch.ts";

interface Options {
  out?: string;
  blocked?: string[];
  data?: string;
  update?: boolean;
  force?: boolean;
  json?: boolean;
}

/** What `--json` prints. */
interface Report {
  width: number;
  height: number;
  blocked: number;
  layers: Sketch["layers"];
  defaults: string[];
  warnings: LocatedFault[];
  written: boolean;
  /** The keys that `--update` gave new values. */
  updated?: string[];
}

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("Turn a Tiled map, a text grid or a Moving AI map into a land")
    .argument("<map>", "a .tmx, .tmj, .txt or .map file")
    .option("--out <file>", "where to write the land; without it, the land is printed")
    .option("--blocked <layer...>", "the layers or groups that block")
    .option("--data <dir>", "the content that the land is for")
    .addOption(
      new Option("--update", "change only what the map gives in an existing land").conflicts("force"),
    )
    .option("--force", "replace an existing file")
    .option("--json", "print one JSON object that sums the map up")
    .action((map: string, options: Options, command: Command) => {
      if ((options.update || options.force) && !options.out)
        command.error("error: --update and --force need --out");
      try {
        const { report, text } = importMap(map, options);
        if (options.json) console.log(JSON.stringify(report));
        else if (options.out) console.log(formatReport(map, report, options.out));
        else {
          console.error(formatReport(map, report));
          process.stdout.write(text);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (options.json) console.log(JSON.stringify({ errors: error.faults }));
        console.error(error.message);
        process.exitCode = 1;
      }
    });
}

function importMap(map: string, options: Options): { report: Report; text: string } {
  const { out, update = false, force = false } = options;
  const sketch = readMap(map, options.blocked ?? []);
  if (out !== undefined) checkDestination(out, map);
  const game = openGame(options.data, out);
  const existing = out && update && existsSync(out) ? readLandFile(out) : undefined;
  const { fields, defaults } = importLand(game, sketch, existing && draftOf(landSchema, existing.value));
  const { text, value } = withFields(existing ?? NEW_FILE, fields);

  const faults = faultsOf(game, map, value);
  if (value.dock === undefined) {
    // When only a summary is asked for, this is a warning: the summary shows which layers left no room.
    const severity = options.json && !out ? "warning" : "error";
    faults.push(fileFault(map, `There is no room for a dock. ${roomNeeded(game)}`, severity));
  }
  if (faults.some(isError)) {
    const assumed = sketch.defaults.map((sentence) => fileFault(map, sentence, "warning"));
    throw new Refusal([...faults.filter(isError), ...assumed]);
  }
  const report = {
    width: sketch.rows[0]?.length ?? 0,
    height: sketch.rows.length,
    blocked: plainRows(sketch.rows).join("").replaceAll(".", "").length,
    layers: sketch.layers,
    defaults,
    warnings: faults,
    written: out !== undefined && writeLandFile(out, text, update || force),
    updated: existing && changedKeys(existing, fields),
  };
  return { report, text };
}

/** What `tidehost check` would say of the land. */
function faultsOf(game: Game, map: string, land: unknown): LocatedFault[] {
  const { data, error } = landSchema.safeParse(land);
  const faults = data ? checkLand(game.content, data) : faultsFromZod(error, land, landSchema);
  return faults.map((fault) =>
    fileFault(map, `In the land, ${describeFault(fault, "the file")}`, fault.severity),
  );
}

function formatReport(map: string, report: Report, out?: string): string {
  const { width, height, blocked, layers, defaults, warnings, written, updated } = report;
  const outcome = updated ? `Updated ${listed(updated, "and")} in ${out}.` : `Wrote ${out}.`;
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
  return [
    `${map}: ${width} × ${height} cells, ${blocked} blocked.`,
    ...section(
      "Layers",
      layers.map(({ name, tiles }) => `${show(name)}: ${counted(tiles, "tile")}`),
    ),
    ...section("Defaults", defaults),
    formatFaults(warnings),
    out && (written ? outcome : `${out} is up to date.`),
  ]
    .filter(Boolean)
    .join("\n");
}

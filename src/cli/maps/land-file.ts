import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { applyEdits, modify, parse } from "jsonc-parser";
import { id } from "../../content/schema/parts.ts";
import { isRecord, valueAt } from "../../faults/path.ts";
import { eolOf, nodeAt } from "../files/json-edit.ts";
import { readJsonFile } from "../files/json-file.ts";
import { isInLandsFolder } from "./game.ts";
import type { LandFields } from "./land.ts";
import { Refusal, refuse } from "./refusal.ts";

interface LandFile {
  text: string;
  value: Record<string, unknown>;
}

/** What a file's text starts as, before a land is written into it. */
export const NEW_FILE: LandFile = { text: "{\n}\n", value: {} };

/** Refuses a place where a land would be of no use, or would destroy something that is not a land. */
export function checkDestination(out: string, map: string): void {
  if (!out.endsWith(".json")) refuse(out, 'A land is a JSON file, so end its name with ".json".');
  if (isInLandsFolder(out) && !id.safeParse(basename(out, ".json")).success) {
    refuse(out, "A land's file is named by its id, in letters, digits, - and _. Choose another name.");
  }
  if (!existsSync(out)) return;
  if (!statSync(out).isFile()) refuse(out, "This is not a file. Name a file with --out.");
  if (realpathSync(out) === realpathSync(map))
    refuse(out, "This is the map itself. Name another file with --out.");
}

export function readLandFile(file: string): LandFile {
  const { value, faults } = readJsonFile(file);
  if (faults.length > 0) throw new Refusal(faults);
  if (!isRecord(value) || !("rows" in value))
    refuse(file, "This is not a land, so --update leaves it alone.");
  return { text: legacyHookDecode(readFileSync(file)), value };
}

export function changedKeys({ value }: LandFile, fields: LandFields): string[] {
  return Object.entries(fields)
    .filter(([key, field]) => field !== undefined && !isDeepStrictEqual(field, valueAt(value, [key])))
    .map(([key]) => key);
}

/** Sets the fields that differ. All else keeps its layout and its comments. */
export function withFields(file: LandFile, fields: LandFields): LandFile {
  const { text } = file;
  const eol = eolOf(text);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  let edited = text;
  for (const key of changedKeys(file, fields)) {
    const formattingOptions = { eol, insertSpaces: indent !== "\t", tabSize: indent.length };
    // The library lays a new key out well, but would give each number of a position its own line.
    edited = applyEdits(edited, modify(edited, [key], null, { formattingOptions }));
    const { offset = 0, length = 0 } = nodeAt(edited, [key]) ?? {};
    const content = layOut(valueAt(fields, [key]), key, indent).replaceAll("\n", eol + indent);
    edited = applyEdits(edited, [{ offset, length, content }]);
  }
  return { text: edited, value: parse(edited) };
}

/** Rows stand one under another, as a picture. Any other list takes one line. */
function layOut(value: unknown, key: string, indent: string): string {
  if (key === "rows") return JSON.stringify(value, null, indent);
  if (Array.isArray(value)) return `[${value.map((each) => layOut(each, "", indent)).join(", ")}]`;
  if (!isRecord(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  const lines = Object.entries(value).map(
    ([name, each]) => `\n${JSON.stringify(name)}: ${layOut(each, "", indent)}`,
  );
  return `{${lines.join(",").replaceAll("\n", `\n${indent}`)}\n}`;
}

/** False if the file already held this text. A file is replaced whole or not at all. */
export function writeLandFile(out: string, text: string, mayReplace: boolean): boolean {
  const draft = join(dirname(existsSync(out) ? realpathSync(out) : out), `.${randomUUID()}.tmp`);
  try {
    if (!existsSync(out)) {
      mkdirSync(dirname(out), { recursive: true });
      writeFileSync(out, text, { flag: "wx" });
      return true;
    }
    if (legacyHookDecode(readFileSync(out)) === text) return false;
    if (!mayReplace) {
      refuse(
        out,
        "The file exists. Add --update to change only what the map gives, or --force to replace it all.",
      );
    }
    try {
      writeFileSync(draft, text, { mode: statSync(out).mode });
      renameSync(draft, realpathSync(out));
    } finally {
      rmSync(draft, { force: true });
    }
    return true;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse(out, `The file cannot be written: ${(error as Error).message}`);
  }
}

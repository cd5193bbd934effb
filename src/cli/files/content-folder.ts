import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkNewContent } from "../../content/load.ts";
import type { Content } from "../../content/schema/content.ts";
import { id } from "../../content/schema/parts.ts";
import { describeFault, type Fault, isError, type LocatedFault } from "../../faults/fault.ts";
import { startsWith, valueAt } from "../../faults/path.ts";
import { nearest, show } from "../../faults/wording.ts";
import { type Branch, CONTENT_TREE, type Tree } from "./content-tree.ts";
import { type JsonFile, readJsonFile } from "./json-file.ts";
import { fileFault, inReadingOrder, openFault } from "./report.ts";

interface ContentFolder {
  /** The files as one value, for `checkContent` and `loadContent`. */
  source: Record<string, unknown>;
  /** Present unless a fault is an error. */
  content?: Content;
  faults: LocatedFault[];
}

interface Reading {
  dir: string;
  files: Map<string, JsonFile>;
  faults: LocatedFault[];
  /** Files and folders that gave no value, and whose fault has been told. */
  unread: string[][];
}

/** Reads and checks a content folder, and reports every fault in it. It never throws. */
export function readContentFolder(dir: string): ContentFolder {
  const reading: Reading = { dir, files: new Map(), faults: [], unread: [] };
  const source = readFolder(reading, [], CONTENT_TREE) ?? {};
  const checked = checkNewContent(source);
  const located = checked.faults
    .filter((fault) => !reading.unread.some((path) => startsWith(fault.path, path)))
    .map((fault) => locateIn(reading, CONTENT_TREE, 0, fault));
  const faults = inReadingOrder([...reading.faults, ...located]);
  return { source, content: faults.some(isError) ? undefined : checked.content, faults };
}

/** Dotfiles, notes, and what editors, merges and file browsers leave behind. */
export const IGNORED =
  /^[.#~]|~$|\.(md|bak|orig|rej|sw[a-p]|tmp)$|___jb_\w+___$|^(4913|thumbs\.db|desktop\.ini)$/i;

function readFolder(
  reading: Reading,
  path: string[],
  tree: Tree | "fileById",
): Record<string, unknown> | undefined {
  const folder = join(reading.dir, ...path);
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => !IGNORED.test(name));
  } catch (error) {
    reading.faults.push(openFault(folder, "folder", error));
    reading.unread.push(path);
    return undefined;
  }
  const branches = Object.entries(tree === "fileById" ? filesById(names) : tree);
  const expected = new Map(branches.map(([key, branch]) => [nameOf(key, branch), { key, branch }]));
  const absent = [...expected.keys()].filter((name) => !names.includes(name));
  if (path.length === 0 && absent.length === expected.size) {
    reading.faults.push(fileFault(folder, `There is no content here. Expected ${absent.join(", ")}.`));
    reading.unread.push(path);
    return undefined;
  }
  const values: Record<string, unknown> = {};
  for (const name of names.sort()) {
    const known = expected.get(name);
    if (known) values[known.key] = readBranch(reading, [...path, known.key], known.branch);
    else reading.faults.push(strayFault(folder, name, tree === "fileById" ? undefined : absent));
  }
  return values;
}

function filesById(names: string[]): Tree {
  const ids = names.filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -".json".length));
  return Object.fromEntries(ids.filter((key) => id.safeParse(key).success).map((key) => [key, "file"]));
}

function nameOf(key: string, branch: Branch): string {
  return branch === "file" ? `${key}.json` : key;
}

function readBranch(reading: Reading, path: string[], branch: Branch): unknown {
  if (branch !== "file") return readFolder(reading, path, branch);
  const name = `${join(reading.dir, ...path)}.json`;
  const file = readJsonFile(name);
  reading.files.set(name, file);
  reading.faults = reading.faults.concat(file.faults);
  if (file.value === undefined) reading.unread.push(path);
  return file.value;
}

/** What looks meant as content is an error, since the game would silently go without it. */
function strayFault(folder: string, name: string, absent: string[] | undefined): LocatedFault {
  const file = join(folder, name);
  const meant = absent?.find((each) => nearest(stemOf(name), [stemOf(each)]));
  if (meant) return fileFault(file, `Nothing reads this name. Did you mean ${show(meant)}?`);
  if (!/\.json/i.test(name)) return fileFault(file, "This is not content, and is not read.", "warning");
  if (absent) return fileFault(file, "Nothing reads this file. Move it out of the content folder.");
  return fileFault(file, 'A file here is named by its id, in letters, digits, - and _, and then ".json".');
}

function stemOf(name: string): string {
  return name.replace(/\..*/, "");
}

function locateIn(reading: Reading, branch: Branch, depth: number, fault: Fault): LocatedFault {
  const place = join(reading.dir, ...fault.path.slice(0, depth).map(String));
  const inside = { ...fault, path: fault.path.slice(depth) };
  const [step] = inside.path;
  if (branch !== "file" && step !== undefined) {
    const next = branch === "fileById" ? "file" : (valueAt(branch, [step]) as Branch | undefined);
    if (next) return locateIn(reading, next, depth + 1, fault);
  }
  const file = nameOf(place, branch);
  const message = describeFault(inside, branch === "file" ? "The file" : "The folder");
  // For a missing file, cut the part that gives the type of its value, which is no help in looking at a folder.
  const plain = step === undefined ? message.replace(/(?<=is missing\.).*/, "") : message;
  return (
    reading.files.get(file)?.locate(inside) ?? {
      severity: fault.severity,
      file,
      path: inside.path,
      message: plain,
    }
  );
}

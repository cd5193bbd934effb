import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

/** What each folder may import of ours. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  web: ["scenario", "bots", "client", "protocol", "content", "sim", "faults"],
  cli: ["scenario", "bots", "client", "session", "protocol", "content", "sim", "faults"],
  worker: ["durable", "session", "protocol", "content", "sim", "faults"],
  durable: ["session", "protocol", "content", "sim", "faults"],
  scenario: ["bots", "client", "session", "protocol", "content", "sim", "faults"],
  bots: ["client", "protocol", "content", "sim", "faults"],
  client: ["protocol", "content", "sim", "faults"],
  session: ["protocol", "content", "sim", "faults"],
  protocol: ["content", "sim", "faults"],
  content: ["sim", "faults"],
  sim: ["content", "faults"],
  faults: [],
};

const folderOf = (path) => path.split(sep)[path.startsWith(`src${sep}`) ? 1 : 0];

const files = readdirSync(".")
  .filter((name) => name === "src" || name === "web")
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => join(top, name)))
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path, folder: folderOf(path), text: readFileSync(path, "utf8") }));

const imports = files.flatMap(({ path, folder, text }) =>
  [...text.matchAll(/(?:\bfrom|^import|\bimport\()\s*"([^"]+)"/gm)].map(([, name]) => ({
    path,
    folder,
    name,
    target: name.startsWith(".") && name.includes(".ts") ? folderOf(join(dirname(path), name)) : undefined,
  })),
);

const offenders = (isWrong) => imports.filter(isWrong).map(({ path, name }) => `${path} imports ${name}`);

test("every source folder has a place in the table", () => {
  expect(files.filter(({ folder }) => !(folder in MAY_IMPORT)).map(({ path }) => path)).toEqual([]);
});

test("imports point down the table, never up", () => {
  expect(imports.some(({ folder, target }) => folder === "client" && target === "sim")).toBe(true);
  expect(
    offenders(({ folder, target }) => target && target !== folder && !MAY_IMPORT[folder].includes(target)),
  ).toEqual([]);
});

test("only the command line uses Node", () => {
  expect(offenders(({ folder, name }) => name.startsWith("node:") && folder !== "cli")).toEqual([]);
});

test("only the worker and the object use Cloudflare", () => {
  expect(
    offenders(
      ({ folder, name }) => name.startsWith("cloudflare:") && !["worker", "durable"].includes(folder),
    ),
  ).toEqual([]);
});

test("no quick test starts workerd or a browser", () => {
  const starts =
    /\b(startServer|ownServer|startDev|startProject|startAndJoin|launchChromium|useTabs|Miniflare)\(/;
  const quick = readdirSync("test", { recursive: true }).filter((name) => name.endsWith(".test.ts"));
  const misnamed = quick.filter((name) => starts.test(readFileSync(join("test", name), "utf8")));
  expect(misnamed, "Name these *.e2e.ts").toEqual([]);
});

test("the sim uses no clock, and no arithmetic that differs between engines", () => {
  const unsteady =
    /Math\.(random|sin|cos|tan|atan2?|acos|asin|hypot|pow|exp|log)\(|Date\.now|new Date|performance\.|localeCompare/;
  expect(
    files
      .filter(({ folder, text }) => ["sim", "content"].includes(folder) && unsteady.test(text))
      .map(({ path }) => path),
  ).toEqual([]);
});

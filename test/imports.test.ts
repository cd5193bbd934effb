import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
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
  sim: ["faults"],
  faults: [],
};

const folderOf = (path) => path.split(sep)[path.startsWith(`src${sep}`) ? 1 : 0];

const files = readdirSync(".")
  .filter((name) => name === "src" || name === "web")
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => join(top, name)))
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path, folder: folderOf(path), text: readFileSync(path, "utf8") }));

const imports = files.flatMap(({ path, folder, text }) =>
  [...text.matchAll(/(?:\bfrom|^import|\b(?:import|require)\()\s*"([^"]+)"/gm)].map(([, name]) => ({
    path,
    folder,
    name,
    file: name.startsWith(".") ? join(dirname(path), name) : undefined,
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

/** The folders of the sim, from the top down. The files beside them wire them together, and so are above all. */
const SIM_LAYERS = ["script", "modules", "objects", "ai", "combat", "movement", "core", "map", "math"];

function layerOf(path) {
  const [, folder, layer, ...rest] = path.split(sep);
  return folder === "sim" ? (rest.length === 0 ? -1 : SIM_LAYERS.indexOf(layer)) : undefined;
}

test("inside the sim too, imports point down", () => {
  const folders = readdirSync("src/sim").filter((name) => !name.endsWith(".ts"));
  expect(folders.sort()).toEqual(SIM_LAYERS.toSorted());
  expect(offenders(({ path, file }) => file && layerOf(file) < layerOf(path))).toEqual([]);
});

test("a module uses another only through its index", () => {
  const moduleOf = (path) => /^src.sim.modules.(\w+)/.exec(path ?? "")?.[1];
  const across = imports.filter(
    ({ path, file }) => moduleOf(path) && moduleOf(file) && moduleOf(path) !== moduleOf(file),
  );
  expect(across.length).toBeGreaterThan(0);
  expect(across.filter(({ file }) => basename(file) !== "index.ts")).toEqual([]);
});

/** One circle among the edges, as the names along it, or nothing. */
function findCircle(edges) {
  const targets = new Map();
  for (const [from, to] of edges) targets.set(from, [...(targets.get(from) ?? []), to]);
  const cleared = new Set();
  function visit(name, trail) {
    if (trail.includes(name)) return [...trail.slice(trail.indexOf(name)), name];
    if (cleared.has(name)) return undefined;
    for (const target of targets.get(name) ?? []) {
      const circle = visit(target, [...trail, name]);
      if (circle) return circle;
    }
    cleared.add(name);
  }
  return [...targets.keys()].map((name) => visit(name, [])).find(Boolean);
}

/** An import, as one between the two entries of a folder at which its paths part. Files in a circle are in one too. */
function betweenSiblings(from, to) {
  const [a, b] = [from.split(sep), to.split(sep)];
  const depth = a.findIndex((name, i) => name !== b[i]) + 1;
  return [a.slice(0, depth).join("/"), b.slice(0, depth).join("/")];
}

test("no files and no folders of src import each other in a circle, types included", () => {
  const edges = imports
    .filter(({ path, file }) => path.startsWith("src") && file)
    .map(({ path, file }) => betweenSiblings(path, file));
  expect(findCircle(edges)).toBeUndefined();
  const planted = betweenSiblings(
    join("src", "sim", "math", "time.ts"),
    join("src", "sim", "core", "ids.ts"),
  );
  expect(findCircle([...edges, planted])).toContain("src/sim/math");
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

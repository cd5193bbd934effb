import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { execute, spawnTidehost } from "../support/command.ts";
import { startProject } from "./support.ts";

let dev;
beforeAll(async () => {
  dev = await startProject();
});
afterAll(() => dev?.stop());

const IDLE = { root: "rest", nodes: { rest: { type: "wait", secs: 1 } }, version: null };
const WARDEN = "data/ai/trees/warden.json";
const treesOnDisk = () => readdirSync(join(dev.dir, "data/ai/trees"));
async function openWarden() {
  const { value, version } = (await dev.studio("GET", "project")).body.trees.warden;
  return { root: value.root, nodes: value.nodes, version };
}

/** `fetch` lets no caller set the Host. */
const statusOf = (method, path, headers, body = undefined) =>
  new Promise((done, fail) => {
    const all = { "content-type": "application/json", ...headers };
    request(dev.url + path, { method, headers: all, agent: false }, (answer) =>
      done(answer.resume().statusCode),
    )
      .on("error", fail)
      .end(body && JSON.stringify(body));
  });

test.each([
  ["another origin", { origin: "http://example.test" }],
  ["another port of this machine", { origin: "http://127.0.0.1:1" }],
  ["a sandboxed frame", { origin: "null" }],
  ["a tag on another site, which sends no origin", { "sec-fetch-site": "cross-site" }],
  ["a name that was pointed at this machine", { host: "example.test", origin: "http://example.test" }],
])("%s can neither read, write nor steer", async (_name, headers) => {
  expect(await statusOf("GET", "/studio/api/project", headers)).toBe(403);
  expect(await statusOf("GET", "/studio/studio.js", headers)).toBe(403);
  expect(await statusOf("PUT", "/studio/api/trees/idle", headers, IDLE)).toBe(403);
  expect(await statusOf("POST", "/studio/api/sessions/any", headers, { do: "pause" })).toBe(403);
  expect(treesOnDisk()).toEqual(["warden.json"]);
});

test("a form's body is refused, a link to the page works, and no page may frame it", async () => {
  expect(await statusOf("POST", "/studio/api/sessions/any", { "content-type": "text/plain" }, {})).toBe(403);
  expect(await statusOf("GET", "/studio", { "sec-fetch-site": "cross-site" })).toBe(200);
  const { headers } = await fetch(`${dev.url}/studio`, { headers: { connection: "close" } });
  expect(headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
});

test("files are asked for by name, never by path", async () => {
  for (const name of ["..%2Fidle", "..%5Cidle", "idle.json", "__proto__"])
    expect((await dev.studio("PUT", `trees/${name}`, IDLE)).status).toBe(400);
  expect(existsSync(join(dev.dir, "data/ai/idle.json"))).toBe(false);
  expect((await dev.studio("GET", "scenario?name=scenarios/duel.json")).body.value.ticks).toBe(50);
  expect((await dev.studio("GET", "scenario?name=scenarios/../data/tide.json")).status).toBe(404);
});

test("a tree that check would refuse is not written", async () => {
  const before = dev.read(WARDEN);
  const tree = await openWarden();
  for (const [changed, cause] of [
    [{ circle: { type: "sequence", children: ["choose"] } }, "leads back to its own ancestor"],
    [{ charge: { type: "cast", ability: "charg" } }, 'Did you mean "charge"?'],
    [{ charge: { type: "inverter" } }, "child is missing"],
  ]) {
    const { status, body } = await dev.studio("PUT", "trees/warden", {
      ...tree,
      nodes: { ...tree.nodes, ...changed },
    });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  }
  expect((await dev.studio("PATCH", "archetypes/melee", { tree: "none" })).status).toBe(400);
  expect([dev.read(WARDEN), treesOnDisk()]).toEqual([before, ["warden.json"]]);
});

test("a save never overwrites a change on disk, and touches only what was edited", async () => {
  const stale = await openWarden();
  const commented = dev.read(WARDEN).replace('    "catch-breath"', '    // An opening.\n    "catch-breath"');
  await dev.reloading(() => dev.write(WARDEN, commented));
  const nodes = { ...stale.nodes, "catch-breath": { type: "wait", secs: 2 } };
  for (const version of [stale.version, null])
    expect((await dev.studio("PUT", "trees/warden", { ...stale, nodes, version })).code).toBe(
      "changedOnDisk",
    );
  expect(dev.read(WARDEN)).toBe(commented);

  const fresh = await openWarden();
  const saved = await dev.reloading(() => dev.studio("PUT", "trees/warden", { ...fresh, nodes }));
  // A page that lost the answer asks again.
  expect((await dev.studio("PUT", "trees/warden", { ...fresh, nodes })).body).toEqual(saved.body);
  expect(dev.read(WARDEN)).toBe(
    commented.replace(/("catch-breath": .*"secs": )[\d.]+/, (_, key) => `${key}2`),
  );
});

test("an archetype that has another tree than the page thinks is left alone", async () => {
  const file = "data/ai/archetypes/warden.json";
  const before = dev.read(file);
  const give = (body) => dev.studio("PATCH", "archetypes/warden", body);
  expect((await give({ tree: null, replaces: "other" })).code).toBe("changedOnDisk");
  expect((await give({ tree: "warden", replaces: null })).status).toBe(204);
  expect(dev.read(file)).toBe(before);
});

test("nothing of the studio is in what wrangler would deploy, even once it has been used", async () => {
  expect(await statusOf("GET", "/studio/studio.js", {})).toBe(200);
  mkdirSync(join(dev.dir, "node_modules"));
  symlinkSync(resolve("."), join(dev.dir, "node_modules/tidehost"));
  const config = readFileSync("wrangler.toml", "utf8");
  dev.write("wrangler.toml", config.replace("src/worker/main.ts", "worker.ts").replace(/\[build]\n.*/, ""));
  expect((await spawnTidehost(["build"], { cwd: dev.dir })).status).toBe(0);
  const wrangler = await execute(
    process.execPath,
    [resolve("node_modules/wrangler/bin/wrangler.js"), "deploy", "--dry-run", "--outdir", "dist/worker"],
    { cwd: dev.dir, env: { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true" } },
  );
  expect(wrangler.status, wrangler.stderr).toBe(0);

  // The map names every module of the worker. The checkout's own path is taken out, whatever it is called.
  const modules = JSON.parse(dev.read("dist/worker/worker.js.map")).sources.map((path) =>
    path.replace(/.*\/src\//, ""),
  );
  expect(modules).toContain("durable/session-object.ts");
  expect(modules.filter((path) => /^(worker\/studio|protocol\/(studio|inspection))/.test(path))).toEqual([]);
  const files = readdirSync(join(dev.dir, "dist"), { recursive: true }).filter((name) =>
    /\.(js|css|html|json)$/.test(name),
  );
  expect(files).toEqual(expect.arrayContaining([join("web", "main.js"), join("worker", "worker.js")]));
  const code = (name) => dev.read(join("dist", name)).replace(/^\s*(\/\/ |"\.\.\/).*/gm, "");
  expect(files.filter((name) => /studio/i.test(name + code(name)))).toEqual([]);
});

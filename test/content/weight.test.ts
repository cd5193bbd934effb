import { cpSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judgeAssets, judgeWorker } from "../../src/cli/weight/limits.ts";
import { scratch, spawnTidehost } from "../support/command.ts";

const MIB = 1024 * 1024;
const WEB = { "web/public/index.html": "<p>", "web/main.ts": "" };

/** Builds a project that has the shipped content and these files, some of them grown to `sizes`. */
function build(files, sizes = {}) {
  const cwd = scratch({ ...WEB, ...files });
  cpSync("data", join(cwd, "data"), { recursive: true });
  for (const [name, bytes] of Object.entries(sizes)) truncateSync(join(cwd, name), bytes);
  return spawnTidehost(["build"], { cwd });
}

test("build says what the worker and the web client weigh", async () => {
  const { status, stdout, stderr } = await build({});
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toMatch(/The worker weighs [\d.]+ [KM]iB \(gzip: \d+ KiB\). Cloudflare takes 63.9 MiB./);
  expect(stdout).toMatch(/The web client weighs \d+ KiB, in \d+ files/);
});

test("build refuses a worker or an asset that Cloudflare would, and names what is heavy", async () => {
  const { status, stderr } = await build(
    {
      "wrangler.toml": readFileSync("wrangler.toml", "utf8").replace("src/worker/main.ts", "host.ts"),
      "host.ts": 'export { default } from "./atlas.bin";',
      "atlas.bin": "",
      "web/public/film.mp4": "",
    },
    { "atlas.bin": 64 * MIB, "web/public/film.mp4": 26 * MIB },
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/^The worker weighs 64 MiB.* 63.9 MiB.* heaviest parts are atlas.bin \(64 MiB\)/m);
  expect(stderr).toMatch(/^dist.web.film.mp4 weighs 26 MiB.* 25 MiB/m);
});

test("a worker that only wrangler can bundle still builds, and is told what was left out", async () => {
  const { status, stdout } = await build({ "worker.ts": 'export { default } from "an-alias";' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/weighs at least .*\n.*the project's own code.*an-alias/);
});

test("a wrangler.toml that does not parse fails the build with its place", async () => {
  const { status, stderr } = await build({ "wrangler.toml": 'name = "a"\nmain = \n' });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^wrangler.toml:2:8 +Invalid TOML.*\n$/);
});

test.each([
  [16 * MIB, []],
  [16 * MIB + 1, ["warning"]],
  [Math.floor(63.9 * MIB), ["warning"]],
  [Math.ceil(63.9 * MIB), ["error"]],
])("a worker of %i bytes gets %j", (bytes, severities) => {
  const objections = [...judgeWorker({ bytes, gzipBytes: 1, sources: [] }, [{ file: "a.json", bytes }])];
  expect(objections.map(({ severity }) => severity)).toEqual(severities);
});

test.each([
  [1, 25 * MIB, []],
  [1, 25 * MIB + 1, ["error"]],
  [20_000, 1, []],
  [20_001, 1, ["warning"]],
  [100_000, 1, ["warning"]],
  [100_001, 1, ["error"]],
])("%i assets of %i bytes get %j", (count, bytes, severities) => {
  const objections = [...judgeAssets(Array(count).fill({ file: "a.png", bytes }))];
  expect(objections.map(({ severity }) => severity)).toEqual(severities);
});

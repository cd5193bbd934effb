import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch, spawnTidehost } from "../support/command.ts";

test("a deploy builds its pages with the portals of its own environment", async () => {
  const ours = readFileSync("wrangler.toml", "utf8");
  const staging = ours
    .slice(ours.indexOf("[[durable"), ours.indexOf("[[migrations"))
    .replaceAll("[[", "[[env.staging.");
  const cwd = scratch({
    "wrangler.toml": `${ours
      .replace(/^main = .*/m, 'main = "worker.js"')
      .replace("npx tidehost", `node ${resolve("bin/tidehost.js")}`)
      .replace("# FRAME_ANCESTORS", "FRAME_ANCESTORS")}
${staging}
[env.staging.vars]
FRAME_ANCESTORS = "https://trial.example"`,
    "worker.js": "export class Session {} export class SessionIndex {} export default {};",
  });
  cpSync("data", join(cwd, "data"), { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  const { status, stderr } = await spawnTidehost(["deploy", "--dry-run", "--env", "staging"], { cwd });
  expect(status, stderr).toBe(0);
  expect(readFileSync(join(cwd, "dist/web/_headers"), "utf8")).toContain(
    "frame-ancestors https://trial.example\n",
  );
});

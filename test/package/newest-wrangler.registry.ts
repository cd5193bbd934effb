// The newest wrangler needs a newer Node than Tidehost does, so CI runs this on its Node 24 leg.

import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, scratch } from "../support/command.ts";
import { sh } from "./support.ts";

test("a new project passes the newest wrangler's dry run, and that wrangler has the flags of a real deploy", async () => {
  const project = join(scratch(), "game");
  await sh(".", `node "${BIN}" init "${project}"`);
  // With its metrics and its check for updates off, as `tidehost deploy` runs it.
  const ask = (args) =>
    sh(project, `npx wrangler ${args}`, { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true" });
  await sh(project, "npm install --save-dev wrangler@latest");
  console.log(await sh(project, "npm ls --depth=0 wrangler"));
  expect(await sh(project, "npm run deploy -- --dry-run")).toContain("env.SESSIONS");
  expect(await ask("deploy --help")).toContain("--secrets-file");
  const listHelp = await ask("secret list --help");
  for (const flag of ["--format", "--name", "--env-file"]) expect(listHelp).toContain(flag);
});

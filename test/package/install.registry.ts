// These install from the npm registry, so they are no part of `npm test`. Run them with `npm run test:install -- install`.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { expectTypesToWork, sh, startAndJoin, tarball } from "./support.ts";

test.for([
  ["npm pack", tarball],
  ["a git URL", () => `git+${pathToFileURL(process.cwd())}`],
])(
  "installed from %s, it makes a project that starts, is joined, passes its tests and deploys",
  async ([, source]) => {
    const folder = scratch({ "package.json": "{}" });
    await sh(folder, `npm install "${await source()}"`);
    const hidden = await sh(
      folder,
      `node -e 'import("tidehost/src/sim/tick.ts").catch((error) => console.log(error.code))'`,
    );
    expect(hidden).toContain("ERR_PACKAGE_PATH_NOT_EXPORTED");

    const project = join(scratch(), "game");
    await sh(folder, `npx tidehost init "${project}"`);
    await sh(folder, "rm -r node_modules");
    expect((await startAndJoin(project)).land).toBe("driftwood-cove");
    expect(await sh(project, "npm test")).toMatch(/pass 1/);
    expect(await sh(project, "npm run deploy -- --dry-run")).toContain("env.SESSIONS");
    await expectTypesToWork(project);
  },
);

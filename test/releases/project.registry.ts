import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { expectTypesToWork, sh, startAndJoin, tarball } from "../package/support.ts";
import { scratch } from "../support/command.ts";
import { succeed } from "./support.ts";

describe.each(inject("releases"))("$version", ({ bin }) => {
  test("a project that its init made takes today's package, and passes its tests and its dry run", async () => {
    const project = join(scratch(), "game");
    await succeed(bin, ["init", project]);
    // Without the release's own package, nothing below can be running on it.
    await sh(project, `rm -r vendor && npm install "${await tarball()}"`);
    expect(await sh(project, "npm test")).toMatch(/pass 1/);
    // Its wrangler.toml has no environments, and so any name deploys a copy of the top level.
    for (const flags of ["--dry-run", "--dry-run --env staging"])
      expect(await sh(project, `npm run deploy -- ${flags}`)).toContain("env.SESSIONS");
    expect((await startAndJoin(project)).land).toBe("driftwood-cove");
    await expectTypesToWork(project);
  });
});

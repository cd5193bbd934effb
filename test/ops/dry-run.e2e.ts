import { expect, test } from "vitest";
import { spawnTidehost } from "../support/command.ts";

test("this repository's own worker passes the real wrangler's dry run", async () => {
  const { status, stdout, stderr } = await spawnTidehost(["deploy", "--dry-run"]);
  expect(status, stderr).toBe(0);
  for (const binding of ["SESSIONS", "SESSION_INDEX", "CREATE_LIMIT", "JOIN_LIMIT"])
    expect(stdout).toContain(`env.${binding}`);
});

import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tidehost } from "../support/cli.ts";
import { scratch } from "../support/command.ts";
import { expectTypesToWork, installOffline, sh, startAndJoin } from "./support.ts";

const OFFLINE = { npm_config_offline: "true" };
/** The first needs a registry, and the others an account. */
const NOT_RUN = ["npm ci", "npx wrangler login", "npm run deploy"];

/** Does with a sample what the sentence above it says. */
function edit(action, path, sample) {
  const change = (from, to) => writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
  if (action === "save") writeFileSync(path, sample);
  else if (action === "change") change(new RegExp(`${sample.split(":")[0]}:.*\n`), sample);
  else if (path.endsWith(".json")) change(/"\$schema".*\n/, (line) => line + sample);
  else if (path.endsWith("game.ts")) change(/export default/, (line) => sample + line);
  else appendFileSync(path, sample);
}

test("docs/your-first-game.md works word for word", { timeout: 900_000 }, async () => {
  const project = join(scratch(), "crab-reef");
  const blocks = readFileSync("docs/your-first-game.md", "utf8").matchAll(
    /^```(\w+)(?: (\w+)=(\S+))?\n(.*?)^```/gms,
  );
  let printed = "";
  for (const [, language, action, file, text] of blocks) {
    const lines = text.trimEnd().split("\n");
    if (action) edit(action, join(project, file), text);
    else if (language === "text") expect(printed.split("\n")).toEqual(expect.arrayContaining(lines));
    else {
      for (const line of lines.filter((each) => !NOT_RUN.includes(each))) {
        if (line === "npx tidehost init ../crab-reef")
          expect((await tidehost(["init", project])).status).toBe(0);
        else if (line === "cd ../crab-reef") await installOffline(project);
        // The reader leaves it running, so it is tried at the end, on all that they have made.
        else if (line !== "npm start") printed = await sh(project, line, OFFLINE);
        expect(printed).not.toContain("warning:");
      }
    }
  }
  expect(printed).toContain("The dry run passed.");
  const { land, enemies } = await startAndJoin(project, OFFLINE);
  expect([land, new Set(enemies)]).toEqual(["crab-reef", new Set(["crab"])]);
  await expectTypesToWork(project);
});

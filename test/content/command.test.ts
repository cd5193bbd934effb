import { join } from "node:path";
import { expect, test } from "vitest";
import { publicContent } from "../../src/content/public.ts";
import { tidehost } from "../support/cli.ts";
import { content } from "../support/content.ts";
import { copyOfData } from "./edit.ts";

const check = (...args) => tidehost(["check", ...args]);

test("sound content exits 0, and prints its strip times and its hash", async () => {
  const { status, stdout } = await check();
  expect(status).toBe(0);
  expect(stdout).toMatch(/2 players +5 players\n(.*\n)*driftwood-cove .* \d+ s +\d+ s\n/);
  expect(stdout).toMatch(/driftwood-cove .*( +\d+ s declared, [\d.]+ s measured){2}/);
  expect(stdout).toContain(`data: 0 errors, 0 warnings. Content hash ${publicContent(content).dataHash}.`);
});

test("warnings alone exit 0, and --json prints them with the readout", async () => {
  const data = copyOfData();
  data.write("art.png", "");
  const { status, stdout } = await check(data.dir, "--json");
  const report = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(report).toMatchObject({ ok: true, dataHash: publicContent(content).dataHash, errors: [] });
  expect(report.warnings).toMatchObject([{ file: join(data.dir, "art.png") }]);
  expect(report.stripTimes.map(({ land }) => land)).toEqual(Object.keys(content.lands).sort());
});

test("an error exits 1, and --json gives its place and cause", async () => {
  const data = copyOfData();
  data.write("recipes.json", '{\n  "oar": { "inputs": {}, "output": "clubs" }\n}');
  const { status, stdout } = await check(data.dir, "--json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    ok: false,
    dataHash: null,
    errors: [
      {
        severity: "error",
        file: join(data.dir, "recipes.json"),
        line: 2,
        column: 36,
        path: ["oar", "output"],
        message: 'oar.output is "clubs", which is not an item. Did you mean "club"?',
      },
    ],
  });
});

test("a folder that does not exist exits 1", async () => {
  expect(await check("nowhere")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("nowhere  There is no such folder."),
  });
});

test("wrong usage exits 2", async () => {
  expect(await check("--jsn")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("--json"),
  });
});

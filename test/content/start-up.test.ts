import { build } from "esbuild";
import { expect, test } from "vitest";

test("a worker's start runs no check, and only those schemas of the content that requests share", async () => {
  const options = { bundle: true, write: false, metafile: true, format: "esm", packages: "external" };
  const { inputs } = (await build({ ...options, entryPoints: ["src/worker/index.ts"] })).metafile;
  const run = new Set(["src/worker/index.ts"]);
  for (const file of run) {
    for (const { path, kind, external } of inputs[file].imports)
      if (kind === "import-statement" && !external) run.add(path);
  }
  const isHeavy = (file) => /^schemas|content.(checks|schema)/.test(file);
  expect([...run].filter(isHeavy).sort()).toEqual([
    "src/content/schema/pace.ts",
    "src/content/schema/parts.ts",
  ]);
  expect(Object.keys(inputs)).toContain("src/content/load.ts");
});

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { openApiText } from "../../scripts/openapi/document.ts";
import { generate } from "../../scripts/schemas/generate.ts";

const generated = generate().set("schemas/openapi.json", openApiText());
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const ajv = new Ajv({ keywords: ["allowComments", "allowTrailingCommas"], strictTypes: false });
const validators = new Map();

/** Judges a value as an editor would judge the file, by the schema that the file names. */
function editorErrors(file, value = readJson(file)) {
  expect(value.$schema, `${file} names its schema`).toBeTypeOf("string");
  const path = join(dirname(file), value.$schema);
  if (!validators.has(path)) validators.set(path, ajv.compile(readJson(path)));
  const validate = validators.get(path);
  return validate(value) ? [] : validate.errors;
}

test("the schemas and the reference page are current", () => {
  for (const [path, text] of generated) {
    expect(readFileSync(path, "utf8") === text, `${path} is stale: run "npm run schemas"`).toBe(true);
  }
});

test("the reference page gives the meaning of every key", () => {
  const rows = generated.get("docs/content-reference.md").match(/^\| `.*/gm);
  expect(rows).toContainEqual(expect.stringMatching(/`aggroRadius` \| number 4 to 10 \| `6` \| An enemy/));
  expect(rows.filter((row) => row.endsWith("|  |"))).toEqual([]);
});

test("every shipped file names a schema that accepts it", () => {
  const files = readdirSync("data", { recursive: true }).filter((name) => name.endsWith(".json"));
  expect(files).toContain("combat.json");
  for (const name of files) expect(editorErrors(join("data", name)), name).toEqual([]);
});

test("an editor marks a value out of range, and an unknown key", () => {
  const enemies = readJson("data/enemies.json");
  enemies.rusher.attacks[0].telegraphMs = 399;
  expect(editorErrors("data/enemies.json", enemies)).toContainEqual(
    expect.objectContaining({ instancePath: "/rusher/attacks/0/telegraphMs", keyword: "minimum" }),
  );
  const charged = structuredClone(enemies);
  charged.rusher.attacks[0].charge = { ms: 200, power: 1 };
  expect(editorErrors("data/enemies.json", charged)).toEqual([]);
  expect(
    editorErrors("data/enemies.json", { ...enemies, rusher: { ...enemies.rusher, team: "players" } }),
  ).toEqual([]);
  const combat = { ...readJson("data/combat.json"), maxHP: 1 };
  expect(editorErrors("data/combat.json", combat)).toMatchObject([{ keyword: "additionalProperties" }]);
});

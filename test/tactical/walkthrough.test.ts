import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readContentFolder } from "../../src/cli/files/content-folder.ts";
import { abilityIntents } from "../../src/content/brain-readout.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { playScenario } from "../../src/scenario/runner.ts";
import { timelineEntry } from "../../src/scenario/timeline.ts";
import { copyOfData } from "../content/edit.ts";

const page = readFileSync("docs/tactical-walkthrough.md", "utf8").replaceAll("\r\n", "\n");
const files = [...page.matchAll(/^`(.+)`\n+```json\n([^`]+)```/gm)].map(([, name, text]) => ({ name, text }));
const [readout, timeline] = [...page.matchAll(/```text\n([^`]+)\n```/g)].map(([, text]) => text.split("\n"));

test("the files of the walkthrough check clean, and play as it says", () => {
  const data = copyOfData();
  for (const { name, text } of files.slice(0, -1)) {
    const inData = name.slice("data/".length);
    const before = inData === "enemies.json" ? JSON.parse(readFileSync(join(data.dir, inData), "utf8")) : {};
    data.write(inData, JSON.stringify({ ...before, ...JSON.parse(text) }));
  }
  const { content, faults } = readContentFolder(data.dir);
  expect(faults).toEqual([]);
  const { ability, side, delivery, intents } = abilityIntents(content).find((row) => row.ability === "leech");
  expect([[ability, side, delivery, intents.join(", ")].join("  ")]).toEqual(readout);
  const played = [...playScenario(loadScenario(JSON.parse(files.at(-1).text), content))]
    .map(timelineEntry)
    .join("\n");
  for (const line of timeline) expect(played).toContain(line);
});

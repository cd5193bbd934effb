// npm run record-traces. It says what each trace had that it no longer has, which belongs in the commit.
//
// With `-- --in-full DIR` it leaves the traces alone, and writes every tick of each run there instead. Do that
// before and after a change, and `diff` shows the values behind a view that differs.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { RUNS } from "./runs.ts";
import { differences, summarise, TRACE_FOLDER, traceFile, traceOf } from "./trace.ts";
import { watch } from "./watch.ts";

const { "in-full": fullFolder } = parseArgs({ options: { "in-full": { type: "string" } } }).values;

function record(name, ticks) {
  const file = traceFile(name);
  const found = existsSync(file) ? differences(JSON.parse(readFileSync(file, "utf8")), ticks) : undefined;
  if (found?.length !== 0) console.log(`${name}: ${found ? `changed in its ${summarise(found)}` : "new"}.`);
  writeFileSync(file, `${JSON.stringify(traceOf(ticks), null, 1)}\n`);
}

function writeInFull(name, ticks) {
  const lines = ticks.flatMap(({ tick, events, view, frames }) => {
    const lists = { events, ...view, frames: frames.map((bytes) => Buffer.from(bytes).toString("hex")) };
    return Object.entries(lists).flatMap(([list, rows]) =>
      [rows].flat().map((row) => `${tick} ${list} ${JSON.stringify(row)}\n`),
    );
  });
  writeFileSync(join(fullFolder, `${name}.txt`), lines.join(""));
}

mkdirSync(fullFolder ?? TRACE_FOLDER, { recursive: true });
for (const [name, scenario] of RUNS) (fullFolder ? writeInFull : record)(name, watch(scenario()));

if (!fullFolder) {
  const wanted = RUNS.map(([name]) => traceFile(name));
  for (const file of readdirSync(TRACE_FOLDER).map((name) => join(TRACE_FOLDER, name))) {
    if (wanted.includes(file)) continue;
    rmSync(file);
    console.log(`${file} has no run, and is deleted.`);
  }
}
console.log(`Wrote ${RUNS.length} runs to ${fullFolder ?? TRACE_FOLDER}.`);

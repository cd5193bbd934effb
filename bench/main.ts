// `npm run bench`. docs/performance.md gives each figure's method.

import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { Command, Option } from "commander";
import type { Figures } from "./measure.ts";
import { SUITES, type Suite } from "./suites.ts";

const { json, only } = new Command("npm run bench --")
  .option("--json", "end with one JSON object, and print the rest to standard error")
  .addOption(new Option("--only <key...>", "run these alone").choices(SUITES.map(({ key }) => key)))
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ json?: boolean; only?: string[] }>();

const print = json ? console.error : console.log;
const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;
const all: Figures = {};

print(machine);
for (const suite of SUITES.filter(({ key }) => only?.includes(key) ?? true)) {
  const figures = await runAlone(suite);
  if (!figures) process.exitCode = 1;
  print(figures ? "" : `\n${suite.key} failed.`);
  for (const [key, value] of Object.entries(figures ?? {})) {
    all[key] = Number(value.toPrecision(4));
    const target = key === suite.key && suite.target ? `  target ${suite.target}` : "";
    print(`${key.padEnd(24)}${String(all[key]).padStart(10)}${target}`);
  }
}
if (json) console.log(JSON.stringify({ ...all, machine }));

async function runAlone({ key }: Suite): Promise<Figures | undefined> {
  // The allocation benchmark needs a young generation that does not fill while it counts.
  const roomy =
    key === "allocatedBytesPerTick" ? ["--min-semi-space-size=256", "--max-semi-space-size=256"] : [];
  const child = fork(new URL("child.ts", import.meta.url), [key], {
    execArgv: ["--expose-gc", ...roomy, "--import", "tsx"],
    stdio: ["ignore", 2, 2, "ipc"],
  });
  let figures: Figures | undefined;
  child.on("message", (message: Figures) => {
    figures = message;
  });
  await once(child, "close");
  return figures;
}

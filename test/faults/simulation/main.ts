// npm run simulate -- [--runs N] [--seed FIRST]. Without --runs it goes on until a seed fails.

import { Command } from "commander";
import { wholeNumber } from "../../../src/cli/arguments.ts";
import { describeFailure, simulate } from "./simulate.ts";

const { runs = Number.POSITIVE_INFINITY, seed: first } = new Command("simulate")
  .option("--runs <count>", "how many seeds to try", wholeNumber(1, 1e9))
  .option("--seed <first>", "the first of them", wholeNumber(0, 1e9), 1)
  .parse()
  .opts();

const totals = {};
for (let done = 1; done <= runs; done++) {
  const seed = first + done - 1;
  const outcome = await simulate(seed).catch((error) => {
    throw new Error(`Seed ${seed} throws.`, { cause: error });
  });
  if (outcome.violations.length > 0) {
    console.error(describeFailure(seed, outcome));
    process.exit(1);
  }
  for (const [name, count] of Object.entries(outcome.tally)) totals[name] = (totals[name] ?? 0) + count;
  if (done % 500 === 0 || done === runs) console.log(`Seeds ${first} to ${seed} pass.`);
}
console.table(Object.fromEntries(Object.entries(totals).sort()));

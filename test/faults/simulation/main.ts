// npm run simulate -- [--runs N] [--seed FIRST] [--game arena|vault]. Without --runs it goes on until a seed fails.

import { Command, Option } from "commander";
import { wholeNumber } from "../../../src/cli/arguments.ts";
import { simulateVault } from "../vault/simulate.ts";
import { describeFailure, simulate } from "./simulate.ts";

const GAMES = { arena: simulate, vault: simulateVault };

const {
  game,
  runs = Number.POSITIVE_INFINITY,
  seed: first,
} = new Command("simulate")
  .option("--runs <count>", "how many seeds to try", wholeNumber(1, 1e9))
  .option("--seed <first>", "the first of them", wholeNumber(0, 1e9), 1)
  .addOption(new Option("--game <name>", "only this one, and not both").choices(Object.keys(GAMES)))
  .parse()
  .opts();

const totals = {};
for (let done = 1; done <= runs; done++) {
  const seed = first + done - 1;
  for (const name of game ? [game] : Object.keys(GAMES)) {
    const outcome = await GAMES[name](seed).catch((error) => {
      throw new Error(`Seed ${seed} throws.`, { cause: error });
    });
    if (outcome.violations.length > 0) {
      console.error(describeFailure(seed, outcome));
      process.exit(1);
    }
    for (const [what, count] of Object.entries(outcome.tally))
      totals[what] = { ...totals[what], [name]: (totals[what]?.[name] ?? 0) + count };
  }
  if (done % 500 === 0 || done === runs) console.log(`Seeds ${first} to ${seed} pass.`);
}
console.table(Object.fromEntries(Object.entries(totals).sort()));

import { loadScenario } from "../../src/scenario/load.ts";
import { startPlay } from "../../src/scenario/runner.ts";
import { clearEvents } from "../../src/sim/core/events.ts";
import { itemAt } from "../../src/sim/core/pool.ts";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { runCustomCommand } from "../../src/sim/script/handlers.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { type Figures, median } from "../measure.ts";
import { shippedContent } from "../work/content.ts";

/** With this many scores, the state is 127,000 characters of JSON. */
const SCORES = 3461;

const schema = z.object({
  kills: z.int().default(0),
  scores: z.record(z.string(), z.object({ kills: z.int(), deaths: z.int() })).default({}),
});
type State = z.output<typeof schema>;

/** Each call runs the handler once, as a player's command, from opening the state to replacing it. */
function turnsOf(state: z.ZodType<State>, scores: number, handle: (state: State) => void): () => void {
  const game = defineGame({ state });
  game.command("bench.run", z.object({}), (world) => handle(world.state));
  const file = { ticks: 1, map: ["...", "...", "..."], players: [{ id: "a", at: [1.5, 1.5] }] };
  const { world } = startPlay(loadScenario(file, shippedContent(), undefined, gameRulesOf(game, "")));
  const entries = Array.from({ length: scores }, (_, i) => [`player${i}`, { kills: 10, deaths: 1 }]);
  world.record.game = { kills: 0, scores: Object.fromEntries(entries) };
  const player = world.players[0]?.id ?? 0;
  return () => {
    clearEvents(world.events);
    runCustomCommand(world, { player, name: "bench.run", fields: {} });
    const outcome = itemAt(world.events, 0);
    if (outcome.event !== "gameRan") throw new Error(`The handler failed: ${JSON.stringify(outcome)}`);
  };
}

/** CPU time, which also counts the threads that collect a handler's garbage. */
function microsPerTurn(turns: number, turn: () => void): number {
  const rounds = Array.from({ length: 15 }, () => {
    const start = process.cpuUsage();
    for (let i = 0; i < turns; i++) turn();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / turns;
  });
  return median(rounds.slice(4));
}

export function gameState(): Figures {
  const count = (state: State): void => {
    state.kills++;
  };
  const countOne = ({ scores }: State): void => {
    if (scores.player7) scores.player7.kills++;
  };
  const readAll = (state: State): void => {
    for (const { deaths } of Object.values(state.scores)) state.kills += deaths;
  };
  const refined = schema.refine(({ kills }) => kills >= 0);
  return {
    stateBesideMicros: microsPerTurn(1000, turnsOf(schema, SCORES, count)),
    stateSmallMicros: microsPerTurn(1000, turnsOf(schema, 0, count)),
    stateInsideMicros: microsPerTurn(5, turnsOf(schema, SCORES, countOne)),
    stateEveryEntryMicros: microsPerTurn(5, turnsOf(schema, SCORES, readAll)),
    stateRefinedMicros: microsPerTurn(5, turnsOf(refined, SCORES, count)),
  };
}

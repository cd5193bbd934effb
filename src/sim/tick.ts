import { advanceEnemies } from "./ai/advance.ts";
import { advanceCombat } from "./combat/advance.ts";
import { drain } from "./drain.ts";
import { clearEvents } from "./events.ts";
import type { TickInputs } from "./inputs.ts";
import { advanceTide } from "./land/lifecycle.ts";
import { applyMoves } from "./movement/owner-moves.ts";
import { tellListeners } from "./script/handlers.ts";
import type { World } from "./world.ts";

/** Runs one tick, and leaves what happened in `world.events`. Nothing else decides the order of the rules. */
export function tick(world: World, inputs: TickInputs): void {
  world.tick++;
  clearEvents(world.events);

  applyMoves(world, inputs);
  advanceTide(world, inputs);
  advanceCombat(world);
  advanceEnemies(world);
  drain(world, inputs.commands);
  if (world.rules.game) tellListeners(world, world.rules.game, inputs.commands);
}

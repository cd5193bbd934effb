// Runs ticks on request, because workerd's clocks stand still while code runs and it cannot time itself.
// A POST brings content, a saved world and its inputs, and each GET then runs that many of them.

import { compileRules } from "../../src/content/rules.ts";
import type { Content } from "../../src/content/schema/content.ts";
import type { TickInputs } from "../../src/sim/commands.ts";
import type { World } from "../../src/sim/core/world.ts";
import { hashWorld, restoreWorld } from "../../src/sim/snapshot.ts";
import { tick } from "../../src/sim/tick.ts";

export { Session, SessionIndex } from "./bare.ts";

let world: World;
let inputs: TickInputs[];

export default {
  async fetch(request: Request): Promise<Response> {
    if (request.method === "POST") {
      const fight = await request.json<{ content: Content; saved: string; inputs: TickInputs[] }>();
      world = restoreWorld(compileRules(fight.content), fight.saved);
      inputs = fight.inputs;
    }
    const ticks = Number(new URL(request.url).searchParams.get("ticks"));
    for (let i = 0; i < ticks; i++) tick(world, inputs[world.tick] as TickInputs);
    return new Response(hashWorld(world));
  },
};

import { clearEvents } from "../../src/sim/core/events.ts";
import { itemAt } from "../../src/sim/core/pool.ts";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { runCustomCommand } from "../../src/sim/script/handlers.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { restoreScript } from "../../src/sim/script/script-state.ts";
import { field, stage } from "../support/scenario.ts";

/** Every name that an ordinary object inherits. */
export const INHERITED = Object.getOwnPropertyNames(Object.prototype);

const { world: staged } = stage({ map: field(3), players: [{ id: "a", at: [1.5, 1.5] }] });

/** A world with this state, on which `turn` runs any handler as a command. It returns the cause of a failure. */
export function worldWith(state, stored = undefined, fieldsSchema = z.object({})) {
  let handler;
  const game = defineGame({ state });
  game.command("my.turn", fieldsSchema, (seen, _player, fields) => void handler(seen.state, fields, seen));
  const record = { ...staged.record, game: stored };
  const world = { ...staged, record, rules: { ...staged.rules, game: gameRulesOf(game, "") } };
  restoreScript(world);
  function turn(handle, fields = {}) {
    handler = handle;
    // In a module, a write to what is frozen throws. So every turn shows that it leaves what is stored alone.
    freezeDeeply(record.game);
    clearEvents(world.events);
    runCustomCommand(world, { type: "own", player: world.players[0].id, name: "my.turn", fields });
    return itemAt(world.events, 0).cause;
  }
  return { record, turn, json: () => JSON.stringify(record.game) };
}

function freezeDeeply(value) {
  if (Object(value) === value) for (const part of Object.values(Object.freeze(value))) freezeDeeply(part);
}

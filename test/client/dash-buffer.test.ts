import { expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { isletContent, toward } from "../support/islet.ts";
import { onFakeClock } from "./support.ts";

const rules = compileRules(isletContent());

test("a dash that is pressed once, at any moment of a harvest swing, happens", async () => {
  const stage = onFakeClock({ rules });
  const game = await stage.join("Ada");
  const { swingWindupMs, swingActiveMs, swingRecoveryMs } = game.content.harvest;
  const swingMs = swingWindupMs + swingActiveMs + swingRecoveryMs;
  const hostsStates = [];
  game.on("playerState", ({ state }) => hostsStates.push(state));
  game.walk({ x: 1, y: 0 });
  await stage.until(() => game.me.dock === 0);
  const [node] = game.layout(0).nodes;

  for (const intoSwingMs of [50, swingWindupMs + 10, swingWindupMs + swingActiveMs + 10, swingMs - 50]) {
    await stage.until(() => {
      game.walk(distance(game.me, node) > 1 ? toward(game.me, node) : { x: 0, y: 0 });
      return distance(game.me, node) <= 1 && game.dashReadyInMs === 0;
    });
    expect(game.inReach(toward(game.me, node)).node).toBe(node);
    game.strike(toward(game.me, node));
    await stage.until(() => game.me.state === "windup");
    await stage.pass(intoSwingMs);
    hostsStates.length = 0;
    game.dash();
    await stage.until(() => {
      // Strike is still held, and must not start another swing first.
      if (game.dashReadyInMs === 0) game.strike(toward(game.me, node));
      return hostsStates.includes("dashing");
    }, swingMs);
  }
});

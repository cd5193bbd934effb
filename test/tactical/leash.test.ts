import { expect, test } from "vitest";
import { anvil } from "../rules/builders.ts";
import { arena, buff, enemy, helper, line, npc, POKE, place, player } from "./support.ts";

test.each([
  ["flat", "anvil", { ...anvil(), "enemy-ai.deAggroSecs": 3 }],
  ["tactical", "npc", npc(POKE, { controller: { leashRange: 5 } })],
])("a bleeding %s brain does not give up and heal until 3 s after its last pulse", (_, type, set) => {
  const bleeder = helper({ gash: { cooldownMs: 60_000, onHit: [buff("bleed")] } });
  const staged = arena({
    set: { ...set, ...bleeder, "ai.effects.bleed": { durationMs: 4000, healthPerPulse: -1 } },
    players: [player("a", 4.5, 5.5, { pet: "helper", stance: "aggressive" })],
    enemies: [enemy("e", type, 6.5, 5.5)],
    script: [line(90, "a", "dismissPet"), place(92, "a", 28.5, 28.5)],
  }).until(500);
  const pulses = staged.ticksOf("swingLanded", { victim: "e" });
  expect(pulses).toHaveLength(4);
  const [leashed] = staged.ticksOf("enemyMode", { enemy: "e", mode: "return" });
  expect(leashed).toBeGreaterThan(pulses[3] + 150);
  // A tactical brain thinks every sixth tick, and not during a cast.
  expect(leashed).toBeLessThan(pulses[3] + 150 + 50);
});

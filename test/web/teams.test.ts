import { expect, test } from "vitest";
import { orderPet } from "../../web/input/pet-orders.ts";
import { likeliestAim } from "../../web/input/steering.ts";
import { content } from "../support/content.ts";

const npc = (team, x, area = "cave") => ({ id: team, team, area, dock: null, x, y: 0, phase: "idle" });

test("aim assist and a pet's attack pass over allies, neutrals and foes in other areas", () => {
  const ordered = [];
  const game = {
    content,
    me: { ...npc("players", 0), facing: 0 },
    view: {
      lands: [],
      enemies: [npc("players", 0.5), npc("neutral", 0.6), npc("enemies", 0.7, "hub"), npc("wolves", -1)],
    },
    layout: () => ({ nodes: [] }),
    orderPet: (...order) => ordered.push(order),
  };
  expect(likeliestAim(game)).toEqual({ x: -1, y: 0 });
  orderPet(game, "attack");
  expect(ordered).toEqual([["attack", "wolves"]]);
});

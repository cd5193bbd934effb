import type { Game, PetOrder, PetView } from "../../src/client/index.ts";
import { foesInView } from "../../src/client/targeting.ts";
import { nearest } from "./aiming.ts";

/** About as far as a player can see. */
export const SIGHT = 12;

export function petOf({ view, playerId }: Game): PetView | undefined {
  return view.pets.find(({ owner, phase }) => owner === playerId && phase !== "dead");
}

/** An attack goes to the enemy nearest the player. Returns why the order was not given, if it was not. */
export function orderPet(game: Game, order: PetOrder): string | undefined {
  if (order !== "attack") return void game.orderPet(order);
  const target = nearest(game.me, foesInView(game), SIGHT);
  return target ? void game.orderPet(order, target.id) : "There is no enemy in sight.";
}

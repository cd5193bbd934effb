import type { Refusal } from "../sim/core/events.ts";

/** What a player is told when the rules turn down a command. The key is the error's code. */
export const REFUSAL_MESSAGES: Record<Refusal, string> = {
  bagFull: "Your bag is full.",
  notAtHome: "You can craft only at home.",
  unknownRecipe: "There is no such recipe.",
  recipeLocked: "That recipe needs a land that has not docked yet.",
  missingInputs: "Your bag lacks what that recipe needs.",
  emptySlot: "There is nothing in that slot.",
  notGear: "Only a weapon or armour can be equipped.",
  unknownPet: "There is no such pet.",
  petNotReady: "You cannot summon a pet yet.",
  noPet: "You have no pet to order.",
  noSuchTarget: "Your pet can attack only a living enemy in its own area.",
  cannotAct: "You cannot do that while you are down or stunned.",
  noSuchObject: "There is no such door or prop.",
  outOfReach: "That is out of your reach.",
  needsKey: "That door needs its key.",
  noSuchAbility: "You have no such ability to cast.",
  notReady: "That ability is not ready yet.",
  noEnergy: "You lack the energy for that.",
  cannotAim: "That ability needs a point or a fitting target, in range and in sight.",
};

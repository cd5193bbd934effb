import { PILOTS } from "../../src/bots/pilots.ts";
import { field, stage, viewOfPlay } from "../support/scenario.ts";

/** In the middle of an open field, far from any wall. */
const ME = { x: 20, y: 20 };

/**
 * What a pilot presses at `ME`, facing one enemy. `seen` overrides how that enemy looks, and its times
 * count from the tick that would stamp the press, which is 0.
 */
export function press(pilot, type, at, seen = {}, senses = {}) {
  const { play } = stage({
    map: field(),
    players: [{ id: "a", at: [ME.x, ME.y] }],
    enemies: [{ id: "foe", type, at }],
  });
  const [clientView] = play.clientViews.values();
  const view = viewOfPlay(play);
  const attack = seen.phase ? clientView.rules.looks.get(type).attacks[0].id : null;
  return PILOTS[pilot]({
    ...clientView,
    view: { ...view, enemies: [{ ...view.enemies[0], attack, ...seen }] },
    bag: { slots: [], weapon: null, armor: null },
    dashReadyInMs: 0,
    actTick: 0,
    hostTimeMs: 0,
    ...senses,
  });
}

export const telegraph = (ticksLeft, aim = null) => ({
  phase: "telegraph",
  phaseStartedTick: -10,
  phaseEndsTick: ticksLeft,
  aim,
});

export const lunge = (aim) => ({ phase: "active", phaseStartedTick: -2, phaseEndsTick: 24, aim });

/** A scenario that is over in seconds: one bot that a single hit fells, and a Charger beside it. */
export const DUEL = {
  ticks: 600,
  map: field(30),
  players: [{ id: "a", at: [12.5, 15.5], hp: 25 }],
  enemies: [{ id: "c", type: "charger", at: [16.5, 15.5] }],
};

import type { Game } from "../client/game.ts";
import { compileSharedRules } from "../content/shared-rules.ts";
import { TICK_MS } from "../sim/math/time.ts";
import { point } from "../sim/math/vector.ts";
import { askPilot, type Pilot } from "./senses.ts";
import { type Sighting, track } from "./tracking.ts";
import { newVisits } from "./visits.ts";

/**
 * Plays a joined game with a pilot, through reconnections and deploys, until the game closes. Returns a
 * function that hands the controls back.
 *
 * @example
 * const game = await join({ url, sessionId, name: "Bot" });
 * fly(game, PILOTS.skilled);
 */
export function fly(game: Game, pilot: Pilot): () => void {
  let rules = compileSharedRules(game.content);
  let steeredAtMs = Number.NEGATIVE_INFINITY;
  const recent: Sighting[] = [];
  const visits = newVisits();

  function steer(restMs: number): void {
    if (game.status === "reconnecting" || performance.now() - steeredAtMs < restMs) return;
    steeredAtMs = performance.now();
    if (rules.content !== game.content) rules = compileSharedRules(game.content);
    const { view, me, bag, abilities, dashReadyInMs, actTick, hostTimeMs } = game;
    const layout = game.layout(me.area);
    if (!layout) return;
    const velocities = track(recent, view);
    const senses = {
      rules,
      view,
      me,
      layout,
      bag,
      abilities,
      dashReadyInMs,
      actTick,
      hostTimeMs,
      velocities,
      visits,
    };
    const controls = askPilot(pilot, senses);
    if (controls.interact !== undefined) game.interact(controls.interact);
    game.walk(controls.move);
    game.revive(controls.revive);
    const { cast } = controls;
    if (controls.loose) game.loose(controls.aim, { at: controls.at, target: controls.target });
    if (controls.dash) game.dash(controls.aim);
    else if (cast) game.cast(cast.ability, cast.aim, cast);
    else if (controls.strike) game.strike(controls.aim);
  }

  function stop(): void {
    clearInterval(timer);
    for (const unlisten of listeners) unlisten();
    game.walk(point());
    game.revive(false);
    // Or the player would be handed a charge that no key of theirs is holding.
    game.loose();
  }

  // Steer on a timer and on each view: a still world sends no views, and a background tab's timers all but
  // stop.
  const timer = game.status === "closed" ? undefined : setInterval(() => steer(TICK_MS * 0.9), TICK_MS);
  const listeners = [
    game.on("view", () => steer(TICK_MS / 2)),
    game.on("status", (status) => status === "closed" && stop()),
  ];
  return stop;
}

import type { EnemyView, GameEvent, PlayerView } from "../../src/client/index.ts";
import type { Scene } from "./scene.ts";

const HOLD_MS = 70;
/** For a hit that kills or staggers. */
const HEAVY_HOLD_MS = 120;

/**
 * When your hit lands, you and your victim are drawn still for a moment, which gives it weight. Only the
 * drawing waits: you still move, and every telegraph still fills on time.
 */
export class Hitstop {
  #hold: { attacker: PlayerView; victim?: EnemyView; tick: number; fromMs: number; ms: number } | undefined;

  /** `scene` is the last that was drawn. */
  notice(event: GameEvent, { view, you, nowMs }: Scene): void {
    if (event.event !== "swingLanded" || event.attacker !== you) return;
    const attacker = view.players.find(({ id }) => id === you);
    const victim = view.enemies.find(({ id }) => id === event.victim);
    const ms = event.lethal || event.staggerFired ? HEAVY_HOLD_MS : HOLD_MS;
    this.#hold = attacker && { attacker, victim, tick: view.tick, fromMs: nowMs, ms };
  }

  /** The scene to draw, and the ids of the bodies in it whose animation must wait. */
  apply(scene: Scene): { scene: Scene; held: string[] } {
    const hold = this.#hold;
    const held: string[] = [];
    if (!hold || scene.nowMs < hold.fromMs || scene.nowMs >= hold.fromMs + hold.ms) return { scene, held };
    const { attacker, victim } = hold;
    const players = scene.view.players.map((player) => {
      if (player.id !== attacker.id || ["dashing", "downed", "dead"].includes(player.state)) return player;
      held.push(player.id);
      const { state, facing, ability, charging } = attacker;
      return { ...player, state, facing, ability, charging };
    });
    const enemies = scene.view.enemies.map((enemy) => {
      // An enemy whose attack is under way is always drawn where it is.
      if (enemy.id !== victim?.id || enemy.phase === "active") return enemy;
      held.push(enemy.id);
      const late = scene.view.tick - hold.tick;
      return {
        ...victim,
        phaseStartedTick: victim.phaseStartedTick + late,
        phaseEndsTick: victim.phaseEndsTick + late,
      };
    });
    return { scene: { ...scene, view: { ...scene.view, players, enemies } }, held };
  }
}

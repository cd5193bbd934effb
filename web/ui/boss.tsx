import type { Game } from "../../src/client/index.ts";
import { foesOf } from "../input/steering.ts";
import { nameOf } from "../scene/scene.ts";

/** A boss's health is secret, so its phases are the only measure of the fight. */
export function BossBanner({ game }: { game: Game }) {
  const { enemies } = game.content;
  const boss = foesOf(game).find(({ bossPhase }) => bossPhase !== null);
  if (!boss?.bossPhase) return null;
  const phases = enemies[boss.type]?.bossPhases ?? [];
  const reached = phases.indexOf(boss.bossPhase);
  return (
    <section class="card boss" aria-label="Boss">
      <b>{nameOf(enemies, boss.type)}</b> {phases.map((_, index) => (index <= reached ? "◆" : "◇")).join("")}{" "}
      <small>{boss.bossPhase}</small>
    </section>
  );
}

import type { EnemyView, Game } from "../../src/client/index.ts";
import { SIGHT } from "../input/pet-orders.ts";
import { foesOf, nearest } from "../input/steering.ts";
import { nameOf } from "../scene/scene.ts";
import { Bar } from "./party.tsx";

/** A boss's phases, and its health if its type has `showHealth`. */
export function BossBanner({ game }: { game: Game }) {
  const { enemies } = game.content;
  const boss = bossOf(game);
  if (!boss) return null;
  const phases = enemies[boss.type]?.bossPhases ?? [];
  const reached = phases.indexOf(boss.bossPhase ?? "");
  return (
    <section class="card boss" aria-label="Boss">
      <b>{nameOf(enemies, boss.type)}</b> {phases.map((_, index) => (index <= reached ? "◆" : "◇")).join("")}{" "}
      <small>{boss.bossPhase}</small>
      {boss.health !== null && <Bar label="Boss's health" share={boss.health} />}
    </section>
  );
}

/** A foe whose phases have begun, or else the nearest large one that shows its health. */
function bossOf(game: Game): EnemyView | undefined {
  const foes = foesOf(game);
  const large = foes.filter(
    ({ type, health }) => health !== null && game.content.enemies[type]?.tier === "large",
  );
  return foes.find(({ bossPhase }) => bossPhase !== null) ?? nearest(game.me, large, SIGHT);
}

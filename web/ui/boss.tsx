import type { EnemyView, Game } from "../../src/client/index.ts";
import { foesInView } from "../../src/client/targeting.ts";
import { hasLineOfSight } from "../../src/sim/map/line-of-sight.ts";
import { nearest } from "../input/aiming.ts";
import { SIGHT } from "../input/pet-orders.ts";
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

/** A foe whose phases have begun, or else the nearest large one that shows its health and is hurt or in sight. */
function bossOf(game: Game): EnemyView | undefined {
  const { me, content } = game;
  const terrain = game.layout(me.area)?.terrain;
  const foes = foesInView(game);
  const large = foes.filter(
    (foe) =>
      foe.health !== null &&
      content.enemies[foe.type]?.tier === "large" &&
      (foe.health < 1 || (terrain && hasLineOfSight(terrain, me, foe))),
  );
  return foes.find(({ bossPhase }) => bossPhase !== null) ?? nearest(me, large, SIGHT);
}

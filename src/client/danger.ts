import type { SharedRules } from "../content/shared-rules.ts";
import type { EnemyView, View } from "../protocol/view.ts";
import type { AbilityOutline } from "../sim/core/definitions/ability.ts";
import { areFoes, PLAYERS_TEAM } from "../sim/core/teams.ts";
import { type Point, point, pointFrom } from "../sim/math/vector.ts";

/** Where a player's centre must not be when `fill` reaches 1. */
export type Danger = {
  enemy: string;
  area: string;
  dock: number | null;
  /** The tick on which the hit lands. */
  firesTick: number;
  /** From 0 to 1. At 1 it is too late to dash, your round trip included. */
  fill: number;
} & (
  | { shape: "arc"; at: Point; radius: number; facing: number /** In radians. */; width: number }
  | { shape: "circle"; at: Point; radius: number }
  | { shape: "line"; at: Point; to: Point; radius: number }
  /** A lunge from `at` that has not fixed its line. It could reach anywhere within `radius`. */
  | { shape: "unaimed"; at: Point; radius: number }
);

const PARTY = { team: PLAYERS_TEAM };

/** Every hostile telegraph in view, and what is left of each running lunge. A dash sent now is stamped on `actTick`. */
export function dangersIn(rules: SharedRules, view: View, actTick: number): Danger[] {
  return view.enemies.flatMap((enemy) => {
    const look = rules.looks.get(enemy.type);
    const attack = look?.attacks.find((candidate) => candidate.id === enemy.attack);
    if (!look || !attack || attack.harmless || !areFoes(enemy, PARTY)) return [];
    const touch =
      (attack.shape === "projectile" ? attack.radius : look.radius) + rules.content.movement.radius;
    const body = point(enemy.x, enemy.y);
    const aim = enemy.aim && pointFrom(enemy.aim);
    if (enemy.phase === "telegraph") {
      const timing = timed(enemy, enemy.phaseStartedTick, actTick);
      const areas =
        attack.shape === "projectile"
          ? linesOfFire(enemy, attack, touch)
          : [areaOf(enemy, attack, body, aim, touch)];
      return areas.map((area) => ({ ...timing, ...area }));
    }
    if (enemy.phase !== "active" || attack.shape !== "lunge" || !aim) return [];
    const running = {
      enemy: enemy.id,
      area: enemy.area,
      dock: enemy.dock,
      firesTick: enemy.phaseStartedTick,
      fill: 1,
    };
    const dangers: Danger[] = [{ ...running, ...areaOf(enemy, attack, body, aim, touch) }];
    if (enemy.chainTelegraph) {
      const timing = timed(enemy, enemy.phaseEndsTick - attack.chainTelegraphTicks, actTick);
      dangers.push({
        ...timing,
        ...areaOf(enemy, attack, aim, enemy.chainAim && pointFrom(enemy.chainAim), touch),
      });
    }
    return dangers;
  });
}

type Timing = Pick<Danger, "enemy" | "area" | "dock" | "firesTick" | "fill">;
type Area<Each = Danger> = Each extends Danger ? Omit<Each, keyof Timing> : never;

function timed(enemy: EnemyView, startedTick: number, actTick: number): Timing {
  // A dash protects from the tick after its stamp, so the last stamp that helps is one before the hit.
  const fill = (actTick - startedTick) / (enemy.phaseEndsTick - 1 - startedTick);
  return {
    enemy: enemy.id,
    area: enemy.area,
    dock: enemy.dock,
    firesTick: enemy.phaseEndsTick,
    fill: Math.min(1, Math.max(0, fill)),
  };
}

/** One for each projectile of a volley. */
function linesOfFire({ x, y, facing }: EnemyView, { volley, range }: AbilityOutline, radius: number): Area[] {
  return volley.map((bearing) => {
    const angle = facing + Math.atan2(bearing.y, bearing.x);
    return {
      shape: "line",
      at: point(x, y),
      to: point(x + Math.cos(angle) * range, y + Math.sin(angle) * range),
      radius,
    };
  });
}

function areaOf(enemy: EnemyView, attack: AbilityOutline, at: Point, aim: Point | null, touch: number): Area {
  const { radius } = attack;
  switch (attack.shape) {
    case "arc":
      return { shape: "arc", at, radius, facing: enemy.facing, width: (attack.arcDegrees * Math.PI) / 180 };
    case "lunge":
      return aim
        ? { shape: "line", at, to: aim, radius: touch }
        : { shape: "unaimed", at, radius: attack.travel + touch };
    default:
      return { shape: "circle", at: (attack.shape === "thrownPoint" && aim) || at, radius };
  }
}

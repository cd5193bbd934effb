import type { Ability } from "../../sim/core/definitions/ability.ts";
import type { Action } from "../../sim/core/definitions/action.ts";
import type { EntityType } from "../../sim/core/definitions/index.ts";
import { ENEMIES_TEAM } from "../../sim/core/teams.ts";
import type { UsualSlots } from "../schema/ai/archetype.ts";
import type { AiContent } from "../schema/ai/index.ts";
import type { EnemyContent } from "../schema/enemy.ts";
import { attacksOf, traitsOf } from "./abilities.ts";
import { compileBrains, slotsOf } from "./brain.ts";
import { compileOutline, newAbility, type PublicAttack } from "./outline.ts";

const GIVE = { low: 1.5, medium: 1, high: 0.5, critical: 0.1 };

export function compileNpcType(
  id: string,
  enemy: EnemyContent,
  ai: AiContent,
  usual: UsualSlots,
): EntityType {
  const brains = compileBrains(enemy, ai, usual);
  const abilities = attacksOf(enemy, ai).map((attack, index) => compileAbility(enemy, attack, index, ai));
  return {
    id,
    hp: enemy.hp,
    radius: enemy.radius,
    moveSpeed: enemy.moveSpeed,
    abilities,
    team: enemy.team ?? ENEMIES_TEAM,
    hunts: enemy.hunts ?? false,
    showHealth: enemy.showHealth ?? false,
    alwaysVisible: isAlwaysVisible(enemy),
    shoots: abilities.some(({ shape }) => shape === "projectile"),
    reach: Math.max(0, ...abilities.map(({ harmless, range }) => (harmless ? 0 : range))),
    patrolSpeed: enemy.patrolSpeed ?? enemy.moveSpeed / 2,
    preferredRange: enemy.preferredRange,
    backpedalsWhenClosed: enemy.backpedalsWhenClosed,
    brains,
    give: GIVE[brains[0]?.controller.avoidancePriority ?? "medium"],
  };
}

function compileAbility(enemy: EnemyContent, attack: PublicAttack, index: number, ai: AiContent): Ability {
  const outline = compileOutline(attack, index);
  const tactical = enemy.brain === "tactical";
  const committed = attack.uninterruptible ?? !enemy.interruptible;
  return newAbility(
    outline,
    tactical ? traitsOf(outline.id, ai, slotsOf(enemy, ai)) : { onHit: actionsOf(attack) },
    {
      interruptible: (tactical || enemy.interruptible) && !committed,
      capped: committed && !outline.harmless,
    },
  );
}

/** A flat attack is an ability that damages, and may knock back. */
function actionsOf({ damage, knockback }: PublicAttack): Action[] {
  const hit: Action = { do: "damage", amount: damage };
  return knockback ? [hit, { do: "knockback", ...knockback }] : [hit];
}

export function isAlwaysVisible({ alwaysVisible, showHealth }: EnemyContent): boolean {
  return alwaysVisible ?? showHealth ?? false;
}

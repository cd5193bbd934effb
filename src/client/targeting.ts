// Picks the target of a strike, a revive or an interaction. The client chooses from what it sees, and the host checks the reach.

import type { SharedRules } from "../content/shared-rules.ts";
import type { EnemyView, ObjectView, PlayerView } from "../protocol/view.ts";
import { alignment, inArc } from "../sim/combat/arc.ts";
import { INTERACT_REACH } from "../sim/core/definitions/object.ts";
import { areFoes } from "../sim/core/teams.ts";
import { hasLineOfSight } from "../sim/map/line-of-sight.ts";
import { distanceTo, isWithinReach } from "../sim/map/reach.ts";
import { distance, type Point, within } from "../sim/math/vector.ts";
import type { ResourceNode } from "../sim/modules/tide/layout.ts";
import { type ClientView, landAt } from "./client-view.ts";

/** The node that a strike from here would harvest. An enemy that it would hit always wins over a node. */
export function nodeToStrike(
  { rules, view, me, layout }: ClientView,
  from: Point,
  aim: Point,
): ResourceNode | undefined {
  const { movement, harvest } = rules.content;
  const threatened = foesInView({ view, me }).some((enemy) => {
    const body = { x: enemy.x, y: enemy.y, radius: rules.looks.get(enemy.type)?.radius ?? movement.radius };
    return inArc(rules.swing, from, aim, body, movement) && isInLine({ rules, layout }, from, body);
  });
  if (threatened) return undefined;
  const harvested = landAt(view, me.dock)?.harvested ?? [];
  return layout.nodes
    .filter((node, index) => (harvested[index] ?? 0) < node.units && within(from, node, harvest.reach))
    .filter(
      (node) => alignment(from, aim, node) >= rules.swing.cosHalfArc || within(from, node, movement.radius),
    )
    .sort((a, b) => distance(from, a) - distance(from, b))[0];
}

/** Whether no wall would stop a swing from one point at another. */
export function isInLine(
  { rules, layout }: Pick<ClientView, "rules" | "layout">,
  from: Point,
  to: Point,
): boolean {
  return !rules.content.combat.wallsStopAttacks || hasLineOfSight(layout.terrain, from, to);
}

/** The nearest downed ally in reach whom nobody else is reviving. */
export function allyToRevive({ rules, view, me }: ClientView, from: Point): PlayerView | undefined {
  return view.players
    .filter((ally) => ally.id !== me.id && ally.area === me.area && ally.state === "downed" && ally.connected)
    .filter(
      (ally) => (ally.reviver ?? me.id) === me.id && within(from, ally, rules.content.combat.reviveReach),
    )
    .sort((a, b) => distance(from, a) - distance(from, b))[0];
}

/** The nearest prop or shut door in reach. */
export function objectToInteractWith({ view, me, layout }: ClientView, from: Point): ObjectView | undefined {
  return view.objects
    .filter(({ area, kind, open }) => area === me.area && (kind === "prop" || open === false))
    .filter((object) => isWithinReach(layout.terrain, from, object, INTERACT_REACH))
    .sort((a, b) => distanceTo(from, a) - distanceTo(from, b))[0];
}

/** The living enemies in the player's area that fight them. */
export function foesInView({ view, me }: Pick<ClientView, "view" | "me">): EnemyView[] {
  return view.enemies.filter(
    (enemy) => enemy.area === me.area && enemy.phase !== "dead" && areFoes(me, enemy),
  );
}

/** How much wider than a player a body is. It is reached that much sooner. */
export function girthOf({ looks, content }: SharedRules, body: PlayerView | EnemyView): number {
  return "type" in body ? Math.max(0, (looks.get(body.type)?.radius ?? 0) - content.movement.radius) : 0;
}

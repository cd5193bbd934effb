// A pilot's errands at home and on the tide's lands.

import { landAt } from "../client/client-view.ts";
import { foesInView } from "../client/targeting.ts";
import { isFallenState } from "../sim/core/caster.ts";
import { TICK_MS } from "../sim/math/time.ts";
import { type Point, pointFrom } from "../sim/math/vector.ts";
import type { ResourceNode } from "../sim/modules/tide/layout.ts";
import {
  COMPANY_DISTANCE,
  type Errand,
  errand,
  needsReviving,
  PRESSING_STEPS,
  WELL_WITHIN,
} from "./errand.ts";
import { visit } from "./exploring.ts";
import { nearestOnFoot, stepsBetween } from "./route.ts";
import type { Situation } from "./senses.ts";

/** A pilot means to be home this long before its land closes. */
const TIDE_MARGIN_SECS = 4;

export function tideErrand(situation: Situation): Errand | undefined {
  const { rules, me, layout } = situation;
  if (me.dock === null) return goAshore(situation);
  const nearest = <Place extends Point>(places: readonly Place[], origin: Point = me): Place | undefined =>
    nearestOnFoot(layout.terrain, origin, places.filter(hasTimeFor(situation)));

  const party = situation.view.players.filter((player) => player.area === me.area && player.connected);
  const standing = party.filter((player) => player.id !== me.id && !isFallenState(player));
  if (isFallenState(me))
    return errand("walk", nearest(standing), rules.content.combat.reviveReach * WELL_WITHIN);

  const guards = foesInView(situation);
  const closest = nearest(guards);
  if (closest && stepsBetween(layout.terrain, me, closest) <= PRESSING_STEPS) return errand("fight", closest);
  // The party forms on whoever has been in it longest, which is the person who added the bots.
  const first = party.find((player) => !isFallenState(player));
  const leader = first?.id === me.id ? undefined : first;
  const downed = party.filter((ally) => needsReviving(ally, me));
  return (
    errand("revive", nearest(downed), rules.content.combat.reviveReach * WELL_WITHIN) ??
    errand("fight", closest && ((leader && nearest(guards, leader)) ?? closest)) ??
    (leader ? undefined : lookForGuards(situation)) ??
    errand("harvest", nearest(harvestable(situation)), rules.content.harvest.reach * WELL_WITHIN) ??
    errand("walk", nearest(leader ? [leader] : []), COMPANY_DISTANCE) ??
    goHome(situation)
  );
}

/** A pilot that sees only so far cannot tell that a land is clear until it has been all over it. */
function lookForGuards(situation: Situation): Errand | undefined {
  const { rules, view, me, landmarks, visits, actTick, hostTimeMs } = situation;
  const land = landAt(view, me.dock);
  if (typeof rules.content.world?.visibility !== "number" || !land || !visits) return undefined;
  // An earlier visit was to another land at this dock.
  const dockedTick = actTick - (hostTimeMs - land.opensAt) / TICK_MS;
  const unseen = landmarks.filter(
    ({ kind, id }) => kind === "zone" && (visits.ticks[id] ?? Number.NEGATIVE_INFINITY) < dockedTick,
  );
  const next = visit(situation, unseen);
  return next && hasTimeFor(situation)(next.at) ? next : undefined;
}

/** The nodes that have something left which the bag has room for. */
function harvestable({ rules, view, me, layout, bag }: Situation): ResourceNode[] {
  const taken = landAt(view, me.dock)?.harvested ?? [];
  const hasRoom = (item: string): boolean =>
    bag.slots.some((stack) => !stack || (stack.item === item && stack.count < rules.bag.maxStack));
  return layout.nodes.filter((node, index) => (taken[index] ?? 0) < node.units && hasRoom(node.item));
}

/** Whether the pilot could walk there, and on to the dock, before the tide. */
function hasTimeFor(situation: Situation): (place: Point) => boolean {
  const { me, layout } = situation;
  const [dock] = layout.docks;
  if (!dock) return () => true;
  const gate = pointFrom(dock.at);
  const steps = (secsLeft(situation, me.dock) - TIDE_MARGIN_SECS) * me.moveSpeed;
  // If the dock cannot be reached from here, the tide will carry the pilot home anyway, so no time is kept for
  // the walk.
  if (!Number.isFinite(stepsBetween(layout.terrain, gate, me))) return () => true;
  return (place) =>
    stepsBetween(layout.terrain, me, place) + stepsBetween(layout.terrain, gate, place) < steps;
}

function goAshore(situation: Situation): Errand | undefined {
  const open = situation.layout.docks.find((_, dock) => secsLeft(situation, dock) > 2 * TIDE_MARGIN_SECS);
  return errand("walk", open && pointFrom(open.at));
}

/** Waits at the landing until the tide is near. Crossing any sooner, it would only turn round and come back. */
function goHome(situation: Situation): Errand | undefined {
  const [dock] = situation.layout.docks;
  if (!dock) return undefined;
  return secsLeft(situation, situation.me.dock) > 2 * TIDE_MARGIN_SECS
    ? errand("walk", pointFrom(dock.depositPoint), 0.5)
    : errand("walk", pointFrom(dock.at));
}

function secsLeft({ view, hostTimeMs }: Situation, dock: number | null): number {
  const land = landAt(view, dock);
  return land?.status === "docked" ? (land.closesAt - hostTimeMs) / 1000 : 0;
}

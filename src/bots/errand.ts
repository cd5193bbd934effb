// What a pilot means to do next. Every pilot chooses alike, so a soak compares only how they fight.

import { landAt } from "../client/client-view.ts";
import type { PlayerView } from "../protocol/view.ts";
import { isFallenState } from "../sim/core/caster.ts";
import { type Point, pointFrom } from "../sim/math/vector.ts";
import type { ResourceNode } from "../sim/modules/tide/layout.ts";
import { nearestOnFoot, stepsBetween } from "./route.ts";
import { guardsOf, type Situation } from "./senses.ts";

export interface Errand {
  kind: "fight" | "revive" | "harvest" | "walk";
  at: Point;
  /** The pilot has arrived when it is this close. */
  reach: number;
}

/** A pilot means to be home this long before its land closes. */
const TIDE_MARGIN_SECS = 4;
/** A guard this few steps away comes before a fallen ally, since one hit would cancel the revive. */
const PRESSING_STEPS = 8;
const COMPANY_DISTANCE = 2.5;
/** The share of a reach that a pilot closes to, so that the host agrees although it sees the body late. */
const WELL_WITHIN = 0.7;

export function chooseErrand(situation: Situation): Errand | undefined {
  const { rules, me, layout } = situation;
  if (me.dock === null) return goAshore(situation);
  const nearest = <Place extends Point>(places: readonly Place[], origin: Point = me): Place | undefined =>
    nearestOnFoot(layout.terrain, origin, places.filter(hasTimeFor(situation)));

  const party = situation.view.players.filter((player) => player.dock === me.dock && player.connected);
  const standing = party.filter((player) => player.id !== me.id && !isFallenState(player));
  if (isFallenState(me))
    return errand("walk", nearest(standing), rules.content.combat.reviveReach * WELL_WITHIN);

  const guards = guardsOf(situation);
  const closest = nearest(guards);
  if (closest && stepsBetween(layout.terrain, me, closest) <= PRESSING_STEPS) return errand("fight", closest);
  // The party forms on whoever has been in it longest, which is the person who added the bots.
  const first = party.find((player) => !isFallenState(player));
  const leader = first?.id === me.id ? undefined : first;
  const downed = party.filter((ally) => needsReviving(ally, me));
  return (
    errand("revive", nearest(downed), rules.content.combat.reviveReach * WELL_WITHIN) ??
    errand("fight", closest && ((leader && nearest(guards, leader)) ?? closest)) ??
    errand("harvest", nearest(harvestable(situation)), rules.content.harvest.reach * WELL_WITHIN) ??
    errand("walk", nearest(leader ? [leader] : []), COMPANY_DISTANCE) ??
    goHome(situation)
  );
}

function errand(kind: Errand["kind"], at: Point | undefined, reach = 0): Errand | undefined {
  return at && { kind, at, reach };
}

function needsReviving(ally: PlayerView, me: PlayerView): boolean {
  return ally.id !== me.id && ally.state === "downed" && (ally.reviver ?? me.id) === me.id;
}

/** The nodes that have something left which the bag has room for. */
function harvestable({ rules, view, me, layout, bag }: Situation): ResourceNode[] {
  const taken = landAt(view, me.dock)?.harvested ?? [];
  const hasRoom = (item: string): boolean =>
    bag.slots.some(
      (stack) => !stack || (stack.item === item && stack.count < rules.content.harvest.maxStack),
    );
  return layout.nodes.filter((node, index) => (taken[index] ?? 0) < node.units && hasRoom(node.item));
}

/** Whether the pilot could walk there, and on to the dock, before the tide. */
function hasTimeFor(situation: Situation): (place: Point) => boolean {
  const { rules, me, layout } = situation;
  const [dock] = layout.docks;
  if (!dock) return () => true;
  const gate = pointFrom(dock.at);
  const steps = (secsLeft(situation, me.dock) - TIDE_MARGIN_SECS) * rules.content.movement.moveSpeed;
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

// A tactical brain's memory, in the order in which a snapshot holds it.

import { type Point, point } from "../../math/vector.ts";
import { type Blackboard, DECISIONS, NO_BRANCH, NO_SLOT, type Route, type Threat } from "../blackboard.ts";
import type { LodTier, PackRole } from "../definitions/brain.ts";
import { type EntityId, NOBODY } from "../ids.ts";
import { type Stream, serializeChoice, serializeList, serializeNumbers, serializePoint } from "./stream.ts";

const TIERS: readonly LodTier[] = ["dormant", "far", "nearby", "active"];
const ROLES: readonly PackRole[] = ["damage", "tank", "healer", "support"];
const ROUTE_RESULTS: readonly Route["result"][] = ["none", "complete", "partial", "failed"];

export function serializeBlackboard(stream: Stream, board: Blackboard): void {
  board.stamp = stream.text(board.stamp);
  board.random = stream.number(board.random);
  board.tier = serializeChoice(stream, board.tier, TIERS);
  board.alert = stream.flag(board.alert);
  board.thoughtTick = stream.tick(board.thoughtTick);

  board.threats = serializeList(
    stream,
    board.threats,
    () => ({ id: NOBODY, points: 0, tick: 0 }),
    serializeThreat,
  );
  board.decayedTick = stream.tick(board.decayedTick);
  board.forced = stream.number(board.forced);
  board.forcedUntilTick = stream.tick(board.forcedUntilTick);
  board.shunned = serializeList(stream, board.shunned, () => ({ id: NOBODY, x: 0, y: 0 }), serializeShunned);
  board.unreachableSinceTick = stream.tick(board.unreachableSinceTick);
  board.sweepTick = stream.tick(board.sweepTick);
  board.retargetTick = stream.tick(board.retargetTick);

  serializeRoute(stream, board.route);
  if (stream.flag(board.order !== null)) board.order = serializePoint(stream, board.order ?? point());
  board.posted = stream.flag(board.posted);
  board.manoeuvreEndsTick = stream.tick(board.manoeuvreEndsTick);
  board.spin = stream.flag(board.spin < 0) ? -1 : 1;

  board.decision = serializeChoice(stream, board.decision, DECISIONS);
  board.slot = stream.number(board.slot, NO_SLOT);
  board.rotationAt = stream.number(board.rotationAt);
  board.varietyDue = stream.flag(board.varietyDue);
  board.corneredUntilTick = stream.tick(board.corneredUntilTick);
  board.mendTick = stream.tick(board.mendTick);
  board.flankTick = stream.tick(board.flankTick);
  board.placedTick = stream.tick(board.placedTick);
  board.ward = stream.number(board.ward);

  if (stream.flag(board.pack !== null)) {
    board.pack ??= { id: "", role: "damage", members: [] };
    board.pack.id = stream.text(board.pack.id);
    board.pack.role = serializeChoice(stream, board.pack.role, ROLES);
    board.pack.members = serializeNumbers(stream, board.pack.members);
  }
  board.bossPhase = stream.number(board.bossPhase);
  board.bossPhaseEntered = stream.flag(board.bossPhaseEntered);
  board.mechanicTicks = serializeNumbers(stream, board.mechanicTicks);
  const { tree } = board;
  tree.runs = stream.number(tree.runs, 1);
  tree.running = stream.number(tree.running, NO_BRANCH);
  tree.runningIn = serializeNumbers(stream, tree.runningIn);
  tree.cursors = serializeNumbers(stream, tree.cursors);
  tree.timers = serializeNumbers(stream, tree.timers);
}

function serializeThreat(stream: Stream, threat: Threat): Threat {
  threat.id = stream.number(threat.id);
  threat.points = stream.number(threat.points);
  threat.tick = stream.tick(threat.tick);
  return threat;
}

function serializeShunned(stream: Stream, foe: Point & { id: EntityId }): Point & { id: EntityId } {
  foe.id = stream.number(foe.id);
  foe.x = stream.number(foe.x);
  foe.y = stream.number(foe.y);
  return foe;
}

function serializeRoute(stream: Stream, route: Route): void {
  route.result = serializeChoice(stream, route.result, ROUTE_RESULTS);
  serializePoint(stream, route.goal);
  route.corners = serializeList(stream, route.corners, point, serializePoint);
  route.next = stream.number(route.next);
  serializePoint(stream, route.end);
  route.stale = stream.flag(route.stale);
  route.speed = stream.number(route.speed);
  route.closeEnough = stream.number(route.closeEnough);
  serializePoint(stream, route.wanted);
  route.waitingSinceTick = stream.tick(route.waitingSinceTick);
  route.searchTick = stream.tick(route.searchTick);
  route.isLong = stream.flag(route.isLong);
  if (route.isLong && stream.flag(route.search !== null)) {
    route.search ??= { from: point(), goal: point(), shutDoors: [], work: 0 };
    serializePoint(stream, route.search.from);
    serializePoint(stream, route.search.goal);
    route.search.shutDoors = serializeNumbers(stream, route.search.shutDoors);
    route.search.work = stream.number(route.search.work);
  }
  serializePoint(stream, route.anchor);
  route.recoveries = stream.number(route.recoveries);
}

// `tidehost/client`. Whatever is exported here is kept working in every later version.

export type {
  BodyView,
  EnemyView,
  GameEvent,
  LandView,
  ObjectView,
  OwnEvent,
  PetView,
  PlayerView,
  ProjectileView,
  View,
} from "../protocol/view.ts";
export type { FollowerOrder as PetOrder, Stance } from "../sim/core/client-control.ts";
export type { Kit as Bag, Stack } from "../sim/core/inventory.ts";
export { TICK_MS } from "../sim/math/time.ts";
export type { Point } from "../sim/math/vector.ts";
export type { Tide } from "../sim/modules/tide/clock.ts";
export type { Layout, Ornament, ResourceNode } from "../sim/modules/tide/layout.ts";
export type { AbilityStatus } from "./ability-status.ts";
export type { Danger } from "./danger.ts";
export { TidehostError } from "./error.ts";
export type {
  CastOptions,
  Game,
  GameContent as Content,
  GameEvents,
  GameStatus,
  RecipeStatus,
} from "./game.ts";
export { join, quickJoin } from "./join.ts";
export type { JoinOptions } from "./link.ts";
export {
  type CreatedSession,
  createSession,
  importSession,
  listSessions,
  type OwnerControls,
  ownerControls,
  type SessionAccess,
  type SessionOptions,
  sessionStatus,
} from "./sessions.ts";
export type { Traffic } from "./socket.ts";

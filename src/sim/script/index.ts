// `tidehost/game`, for a project's game.ts. Whatever is exported here is kept working in every later version.

export { z } from "zod";
export type { GameEnemy, GamePlayer, GameWorld, HeardEvents } from "./api.ts";
export { defineGame, type GameDefinition } from "./definition.ts";

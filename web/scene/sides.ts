// Which side a body is on, as the players see it.

import type { BodyView } from "../../src/client/index.ts";
import { ENEMIES_TEAM, NEUTRAL_TEAM, PLAYERS_TEAM } from "../../src/sim/core/teams.ts";
import { numberOf } from "../art/colour.ts";

/** A rival is a foe on a team of its own, which fights the enemies too. */
export type Side = "ally" | "neutral" | "enemy" | "rival";

const COLOURS = { ally: "#7be495", neutral: "#e6e9f2", enemy: "#ff5a4a" };
const RIVAL_COLOURS = ["#ffb02e", "#e87bff", "#ffe66b", "#ff8fb8", "#a99bff"];

export function sideOf({ team }: Pick<BodyView, "team">): Side {
  if (team === PLAYERS_TEAM) return "ally";
  if (team === NEUTRAL_TEAM) return "neutral";
  return team === ENEMIES_TEAM ? "enemy" : "rival";
}

export function teamColour(body: Pick<BodyView, "team">): string {
  const side = sideOf(body);
  return side === "rival"
    ? (RIVAL_COLOURS[numberOf(body.team) % RIVAL_COLOURS.length] as string)
    : COLOURS[side];
}

// Different teams fight. A neutral fights nobody, and takes no harm.

/** Players and their followers. An NPC can be given this team too, and is then their ally. */
export const PLAYERS_TEAM = "players";
export const ENEMIES_TEAM = "enemies";
export const NEUTRAL_TEAM = "neutral";

/** Every world has these first.  */
export const FIRST_TEAMS: readonly string[] = [PLAYERS_TEAM, ENEMIES_TEAM, NEUTRAL_TEAM];

/** In one run, those three included. Each takes two of the 30 bits that the spatial hash groups bodies by. */
export const MAX_TEAMS = 13;

export function areFoes(a: { readonly team: string }, b: { readonly team: string }): boolean {
  return a.team !== b.team && a.team !== NEUTRAL_TEAM && b.team !== NEUTRAL_TEAM;
}

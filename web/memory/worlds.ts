import { numberOf } from "../art/colour.ts";
import { recall, remember, type World } from "./storage.ts";

const MOODS = [
  "Amber",
  "Misty",
  "Quiet",
  "Wild",
  "Silver",
  "Windy",
  "Hidden",
  "Golden",
  "Stormy",
  "Far",
  "Bright",
];
const WATERS = [
  "Sound",
  "Strait",
  "Shoal",
  "Haven",
  "Bay",
  "Narrows",
  "Lagoon",
  "Roads",
  "Firth",
  "Bight",
  "Gulf",
  "Deep",
  "Inlet",
];
/** For a game without the tide. */
const PLACES = [
  "Hollow",
  "Gate",
  "Tower",
  "Vale",
  "Hall",
  "Ridge",
  "Grove",
  "Peak",
  "Glen",
  "Spire",
  "Heath",
  "Pass",
  "Moor",
];

/** A name to tell worlds apart by. It comes from the id, so every player sees the same one. */
export function worldName(sessionId: string, hasTide: boolean): string {
  const number = numberOf(sessionId);
  const nouns = hasTide ? WATERS : PLACES;
  return `${MOODS[number % MOODS.length]} ${nouns[number % nouns.length]}`;
}

export function recallWorld(sessionId: string): World {
  return (
    recall("worlds").find((world) => world.sessionId === sessionId) ?? { sessionId, playedAtMs: 0, keys: [] }
  );
}

/** What the first page lists. */
export function listedWorlds(): World[] {
  return recall("worlds").filter(({ playedAtMs, forgotten }) => playedAtMs > 0 && !forgotten);
}

/** Moves the world to the top of the list. */
export function rememberPlay(sessionId: string, news: Partial<World>): void {
  const { gone: _gone, forgotten: _forgotten, ...world } = recallWorld(sessionId);
  const others = recall("worlds").filter((other) => other.sessionId !== sessionId);
  remember("worlds", [{ ...world, ...news, playedAtMs: Date.now() }, ...others]);
}

/** Changes a world's entry without moving it up the list. A world that has not been played stays off the list. */
export function updateWorld(sessionId: string, news: Partial<World>): void {
  const worlds = [...recall("worlds")];
  const index = worlds.findIndex((world) => world.sessionId === sessionId);
  worlds[index < 0 ? worlds.length : index] = { ...recallWorld(sessionId), ...news };
  remember("worlds", worlds);
}

export function noteGone(sessionId: string, gone: boolean): void {
  if (recallWorld(sessionId).playedAtMs > 0) updateWorld(sessionId, { gone });
}

export function forgetWorld(sessionId: string): void {
  updateWorld(sessionId, { forgotten: true, invite: undefined, ownerToken: undefined });
}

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

/** A name to tell worlds apart by. It comes from the id, so every player sees the same one. */
export function worldName(sessionId: string): string {
  const number = numberOf(sessionId);
  return `${MOODS[number % MOODS.length]} ${WATERS[number % WATERS.length]}`;
}

export function recallWorld(sessionId: string): World {
  return (
    recall("worlds").find((world) => world.sessionId === sessionId) ?? { sessionId, playedAtMs: 0, keys: [] }
  );
}

/** Moves the world to the top of the list. */
export function rememberWorld(sessionId: string, news: Partial<World>): void {
  const world = { ...recallWorld(sessionId), ...news, playedAtMs: Date.now() };
  remember("worlds", [world, ...worldsBut(sessionId)]);
}

export function forgetWorld(sessionId: string): void {
  remember("worlds", worldsBut(sessionId));
}

function worldsBut(sessionId: string): World[] {
  return recall("worlds").filter((world) => world.sessionId !== sessionId);
}

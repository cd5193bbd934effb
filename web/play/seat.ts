import { createSession, type Game, join, type SessionOptions } from "../../src/client/index.ts";
import { claimKey, playerName } from "../memory/identity.ts";
import { recall, remember, type World } from "../memory/storage.ts";
import { recallWorld, rememberWorld } from "../memory/worlds.ts";

/** This tab's place in a world. */
export interface Seat {
  sessionId: string;
  game: Game;
}

/** What a link to a world holds. The secrets are in its fragment, which a browser never sends. */
export interface WorldLink extends Pick<World, "sessionId" | "invite" | "ownerToken"> {
  key?: string;
}

export function readLink(): WorldLink | undefined {
  const query = new URLSearchParams(location.search);
  const secrets = new URLSearchParams(location.hash.slice(1));
  const sessionId = query.get("session");
  if (!sessionId) return undefined;
  return {
    sessionId,
    invite: query.get("invite") ?? undefined,
    key: secrets.get("key") ?? undefined,
    ownerToken: secrets.get("owner") ?? undefined,
  };
}

export function writeLink({ sessionId, invite, key, ownerToken }: WorldLink): string {
  const url = new URL("/", location.origin);
  url.search = `${new URLSearchParams({ session: sessionId, ...(invite && { invite }) })}`;
  url.hash = `${new URLSearchParams({ ...(key && { key }), ...(ownerToken && { owner: ownerToken }) })}`;
  return url.href;
}

/** Returns the link to the new world. */
export async function startWorld(options: SessionOptions): Promise<WorldLink> {
  const { sessionId, ownerToken } = await createSession(location.origin, options);
  rememberWorld(sessionId, { ownerToken });
  return { sessionId };
}

export async function takeSeat(link: WorldLink): Promise<Seat> {
  const { sessionId } = link;
  const world = recallWorld(sessionId);
  const invite = link.invite ?? world.invite;
  const brought = link.key ? [link.key] : [];
  const before = world.keys.filter((key) => key === recall("tabKey"));
  const { key, release } = await claimKey(sessionId, "keys", [...brought, ...before, ...world.keys]);
  try {
    const game = await join({ url: location.origin, sessionId, playerKey: key, name: playerName(key) });
    game.on("status", (status) => status === "closed" && release());
    remember("tabKey", key);
    const known = recallWorld(sessionId);
    const keys = [...new Set([...brought, ...known.keys, key])];
    rememberWorld(sessionId, { keys, invite, ownerToken: known.ownerToken ?? link.ownerToken });
    history.replaceState(null, "", writeLink({ sessionId, invite }));
    return { sessionId, game };
  } catch (error) {
    release();
    throw error;
  }
}

import { type Game, join, quickJoin } from "../../src/client/index.ts";
import { type Claim, claimKey, playerName, renamePlayer, unusedKey } from "../memory/identity.ts";
import { type WorldLink, writeLink } from "../memory/link.ts";
import { recall, remember } from "../memory/storage.ts";
import { recallWorld, rememberWorld } from "../memory/worlds.ts";

/** Joins a world as the player that the link names, or that this tab was, or that no other tab is. */
export async function takeSeat(link: WorldLink): Promise<Game> {
  const { sessionId } = link;
  const world = recallWorld(sessionId);
  const invite = link.invite ?? world.invite;
  if (link.key && link.name) renamePlayer(link.key, link.name);
  const brought = link.key ? [link.key] : [];
  const before = world.keys.filter((key) => key === recall("tabKey"));
  const claim = await claimKey(sessionId, "keys", [...brought, ...before, ...world.keys]);
  const game = await joinAs(claim, { sessionId, invite, name: playerName(claim.key) });
  const { keys, ownerToken = link.ownerToken } = recallWorld(sessionId);
  rememberWorld(sessionId, { keys: [...new Set([...brought, ...keys, claim.key])], invite, ownerToken });
  remember("tabKey", claim.key);
  history.replaceState(null, "", writeLink({ sessionId, invite }));
  return game;
}

/** Joins any public world that has room. */
export async function takeAnySeat(): Promise<Game> {
  const key = await unusedKey();
  const game = await quickJoin({ url: location.origin, playerKey: key, name: playerName(key) });
  const { sessionId } = game;
  holdUntilClosed(await claimKey(sessionId, "keys", [key]), game);
  rememberWorld(sessionId, { keys: [...new Set([...recallWorld(sessionId).keys, key])] });
  remember("tabKey", key);
  history.pushState(null, "", writeLink({ sessionId }));
  return game;
}

export async function joinAs(
  claim: Claim,
  options: { sessionId: string; name: string; invite?: string },
): Promise<Game> {
  try {
    return holdUntilClosed(claim, await join({ ...options, url: location.origin, playerKey: claim.key }));
  } catch (error) {
    claim.release();
    throw error;
  }
}

/** Closing the page frees the seat at once, where a mere dropped socket would keep it. */
function holdUntilClosed(claim: Claim, game: Game): Game {
  const leave = (): void => game.leave();
  addEventListener("pagehide", leave);
  game.on("status", (status) => {
    if (status !== "closed") return;
    removeEventListener("pagehide", leave);
    claim.release();
  });
  return game;
}

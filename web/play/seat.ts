import { type Game, join, quickJoin } from "../../src/client/index.ts";
import {
  type Claim,
  claimIfFree,
  claimOwnKey,
  claimTabKey,
  claimUnusedKey,
  firstKey,
  seize,
  setTabPlayer,
  tabKeyIn,
} from "../memory/identity.ts";
import { HOST_URL, type WorldLink, writeLink } from "../memory/link.ts";
import { playerName, renamePlayer } from "../memory/names.ts";
import { recallWorld, rememberPlay } from "../memory/worlds.ts";
import { isRefusal, knock, lookUp, ownerOf, showInAddress } from "./admission.ts";

/**
 * Joins a world as the player that the link names, or else that this tab was, or else that this browser has
 * been there and no other tab is. Only then is it a newcomer.
 */
export async function takeSeat(link: WorldLink): Promise<Game> {
  const { sessionId, key, name } = link;
  const pastKeys = await lookUp(link);
  if (key && name) renamePlayer(key, name);
  const sure = key ? await seize(sessionId, key) : await claimTabKey(sessionId);
  if (sure) return joinAs(link, sure);

  let removal: unknown;
  for (const known of pastKeys) {
    const claim = await claimIfFree(sessionId, known);
    try {
      if (claim) return await joinAs(link, claim);
    } catch (error) {
      // The owner may have removed one of this browser's players, and not another.
      if (!isRefusal(error, "removed")) throw error;
      removal = error;
    }
  }
  if (removal) throw removal;
  return joinAs(link, await claimOwnKey(sessionId));
}

/** Joins any public world that has room, at this pace if one is given. */
export async function takeAnySeat(pace?: "standard" | "quick"): Promise<Game> {
  const { key, release } = await claimUnusedKey();
  try {
    const game = await quickJoin({ url: HOST_URL, playerKey: key, name: playerName(key), pace });
    const { sessionId } = game;
    history.pushState(null, "", writeLink({ sessionId }));
    // Quick join chose the world only now. If this browser has played there under another key, switch to it.
    for (const known of recallWorld(sessionId).keys) {
      if (known === key) break;
      const claim = await claimIfFree(sessionId, known);
      if (!claim) continue;
      game.leave();
      return await joinAs({ sessionId }, claim);
    }
    return settleIn(game, await seize(sessionId, key));
  } finally {
    release();
  }
}

/** For an owner whose own player was removed, and who so cannot reach the menu. */
export async function undoOwnRemoval(sessionId: string): Promise<void> {
  const [me] = (await knock(sessionId, { playerKeys: [tabKeyIn(sessionId) ?? firstKey()] })).players;
  if (me) await ownerOf(sessionId)?.readmitPlayer(me.id);
}

async function joinAs(link: WorldLink, claim: Claim): Promise<Game> {
  const { sessionId } = link;
  const { key } = claim;
  const wasThisTab = key === tabKeyIn(sessionId);
  // Record the player before joining, so that a reload in the middle of the join comes back as the same player.
  setTabPlayer({ sessionId, key });
  try {
    const { invite = link.invite } = recallWorld(sessionId);
    const game = await join({ url: HOST_URL, sessionId, invite, playerKey: key, name: playerName(key) });
    return settleIn(game, claim, key === link.key);
  } catch (error) {
    if (!wasThisTab && !isRefusal(error, "removed")) setTabPlayer();
    claim.release();
    throw error;
  }
}

function settleIn(game: Game, claim: Claim, isFirstChoice = false): Game {
  const { key } = claim;
  const { sessionId } = game;
  const { keys } = recallWorld(sessionId);
  rememberPlay(sessionId, { keys: [...new Set(isFirstChoice ? [key, ...keys] : [...keys, key])] });
  setTabPlayer({ sessionId, key });
  showInAddress(sessionId);
  // Closing the page frees the seat at once, where a mere dropped socket would keep it.
  const leave = (): void => game.leave();
  addEventListener("pagehide", leave);
  // Release the key's lock while idle, so that a new tab can play it. If this tab wakes, it takes the key back.
  let held: Promise<Claim> | undefined = Promise.resolve(claim);
  game.on("status", (status) => {
    if (status === "closed") removeEventListener("pagehide", leave);
    if (status === "closed" || status === "idle") {
      void held?.then(({ release }) => release());
      held = undefined;
    } else held ??= seize(sessionId, key);
  });
  return game;
}

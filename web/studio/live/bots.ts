import { fly, PILOTS } from "../../../src/bots/index.ts";
import { type Game, join } from "../../../src/client/index.ts";

/** The bots that this tab is flying. They outlast a change of page, and leave when the tab does. */
const bots = new Set<Game>();

addEventListener("pagehide", () => {
  for (const bot of bots) bot.leave();
});

export function botsIn(sessionId: string): Game[] {
  return [...bots].filter((bot) => bot.sessionId === sessionId && bot.status !== "closed");
}

export async function addBot(sessionId: string): Promise<void> {
  const bot = await join({ url: location.origin, sessionId, name: `Bot ${bots.size + 1}` });
  bots.add(bot);
  fly(bot, PILOTS.skilled);
}

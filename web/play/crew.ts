import { fly, PILOTS } from "../../src/bots/index.ts";
import { type Game, join } from "../../src/client/index.ts";
import { newPlayerKey } from "../../src/client/player-key.ts";
import { HOST_URL } from "../memory/link.ts";
import { recall, remember } from "../memory/storage.ts";
import { recallWorld } from "../memory/worlds.ts";
import { isRefusal } from "./admission.ts";

/** The bots that a player has brought along. This tab flies them, and they leave when it does. */
export class Crew {
  readonly #player: Game;
  /** By the number in their name, less one. */
  readonly #bots = new Map<number, Game>();

  constructor(player: Game) {
    this.#player = player;
    player.on("status", () => this.#dismissIfAlone());
  }

  bot(playerId: string): Game | undefined {
    return [...this.#bots.values()].find((bot) => bot.playerId === playerId);
  }

  /** Adds a bot. Wait for one call to finish before the next, or both would take the same number and key. */
  async add(): Promise<void> {
    let index = 0;
    while (this.#bots.has(index)) index++;
    // A bot keeps its key, or each one ever added would count against the players that a world admits.
    const bot = await this.#join(index, recall("botKeys")[index] ?? newBotKey(index)).catch(
      (error: unknown) => {
        if (!isRefusal(error, "removed")) throw error;
        return this.#join(index, newBotKey(index));
      },
    );
    this.#bots.set(index, bot);
    bot.on("status", (status) => status === "closed" && this.#bots.delete(index));
    fly(bot, PILOTS.skilled);
    this.#dismissIfAlone();
  }

  #join(index: number, playerKey: string): Promise<Game> {
    const { sessionId, playerKey: sponsorKey } = this.#player;
    // A session that is still running on Tidehost 0.1.0 knows no sponsors, and asks for the code.
    const { invite } = recallWorld(sessionId);
    return join({ url: HOST_URL, sessionId, playerKey, sponsorKey, invite, name: `Bot ${index + 1}` });
  }

  /** A bot is never idle, so one that outstayed its player would keep the host running, and billing. */
  #dismissIfAlone(): void {
    const { status } = this.#player;
    if (status === "idle" || status === "closed") for (const bot of this.#bots.values()) bot.leave();
  }
}

function newBotKey(index: number): string {
  const keys = [...recall("botKeys")];
  const key = newPlayerKey();
  keys[index] = key;
  remember("botKeys", keys);
  return key;
}

import { useEffect, useState } from "preact/hooks";
import type { Game, GameEvent } from "../../src/client/index.ts";
import { featuresOf } from "../play/features.ts";
import { watchOutages } from "../play/outage.ts";
import { nameOf } from "../scene/scene.ts";
import { messageOf } from "./refusal.tsx";

interface Item {
  words: string;
  kind: "plain" | "trouble" | "outage";
}

export interface Newsdesk {
  items: Item[];
  tell(words?: string): void;
  complain(error: unknown): void;
}

const SHOWN_MS = 4500;
/** Whoever has waited out an outage may not be looking when it ends. */
const OUTAGE_SHOWN_MS = 15_000;
const MOST_SHOWN = 3;

export function useNews(game: Game): Newsdesk {
  const [items, setItems] = useState<Item[]>([]);
  const post = (item: Item, shownMs = SHOWN_MS): void => {
    setItems((before) => [...before.filter(({ words }) => words !== item.words), item].slice(-MOST_SHOWN));
    setTimeout(() => setItems((before) => before.filter((each) => each !== item)), shownMs);
  };
  const tell = (words?: string): void => void (words && post({ words, kind: "plain" }));
  const complain = (error: unknown): void => post({ words: messageOf(error), kind: "trouble" });
  const tellOnceSeen = (words: string): void => {
    if (document.hidden)
      document.addEventListener("visibilitychange", () => tellOnceSeen(words), { once: true });
    else post({ words, kind: "outage" }, OUTAGE_SHOWN_MS);
  };
  useEffect(() => {
    const stops = [
      game.on("event", (event) => tell(reportOf(game, event))),
      game.on("error", complain),
      watchOutages(game, tellOnceSeen),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [game]);
  return { items, tell, complain };
}

export function News({ game, items }: { game: Game; items: Item[] }) {
  return (
    <div class="news" role="status">
      {game.status === "reconnecting" && <p class="waiting">Reconnecting…</p>}
      {game.status === "idle" && (
        <p class="resting">You were idle, so your seat was freed. Move to come back.</p>
      )}
      {items.map(({ words, kind }) => (
        <p key={words} class={kind}>
          {words}
        </p>
      ))}
    </div>
  );
}

function reportOf({ content, view, playerId }: Game, event: GameEvent): string | undefined {
  const yours = "player" in event && event.player === playerId;
  const who = (id: string): string => view.players.find((player) => player.id === id)?.name ?? "A friend";
  const made = (recipe: string): string => nameOf(content.items, content.recipes[recipe]?.output ?? recipe);
  const { deadWait, startsAtHome } = featuresOf(content);
  switch (event.event) {
    case "landArriving":
      return `${nameOf(content.lands, event.template)} is in sight`;
    case "landDocked":
      return `${nameOf(content.lands, event.template)} has docked`;
    case "landClosed":
      return `${nameOf(content.lands, event.template)} is drifting away`;
    case "recipeKnown":
      return `New recipe: ${made(event.recipe)}`;
    case "deposited":
      return yours ? "The tide carried you home" : undefined;
    case "respawned":
      return yours ? `You wake at ${startsAtHome ? "home" : "the start"}, with your bag` : undefined;
    case "pickedUp":
      return yours ? `Picked up: ${nameOf(content.items, event.item)} × ${event.count}` : undefined;
    case "partyWiped":
      return deadWait ? "The whole party has fallen" : undefined;
    case "runReset":
      return "A new run begins";
    case "crafted":
      return yours ? `Crafted: ${made(event.recipe)}` : undefined;
    case "petChanged":
      return yours && event.change === "died" ? "Your pet has fallen" : undefined;
    case "playerState":
      return event.state === "downed" && !yours ? `${who(event.player)} is down` : undefined;
    default:
      return undefined;
  }
}

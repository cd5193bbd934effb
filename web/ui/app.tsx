import { useEffect, useState } from "preact/hooks";
import type { CreatedSession, Game } from "../../src/client/index.ts";
import { setTabPlayer } from "../memory/identity.ts";
import { readLink, writeLink } from "../memory/link.ts";
import { noteGone, rememberPlay } from "../memory/worlds.ts";
import { isRefusal, ownerOf } from "../play/admission.ts";
import { takeAnySeat, takeSeat, undoOwnRemoval } from "../play/seat.ts";
import { Backdrop } from "./backdrop.tsx";
import { GameScreen } from "./game-screen.tsx";
import { useHostedGame } from "./hosted-game.ts";
import { type Attempt, Refusal } from "./refusal.tsx";
import { Title } from "./title.tsx";

type Page =
  | { name: "title" }
  | { name: "connecting" }
  | { name: "playing"; game: Game }
  | { name: "refused"; error: unknown; attempt: Attempt; retry(): void };

/** Moves between the pages. The address always names the world, so a reload comes back to it. */
export function App() {
  const [page, setPage] = useState<Page>(readLink() ? { name: "connecting" } : { name: "title" });
  const hosted = useHostedGame();

  const enter = async (attempt: Attempt, find: () => Promise<Game>): Promise<void> => {
    const refuse = (error: unknown): void => {
      const link = readLink();
      if (link && isRefusal(error, "deleted", "sessionNotFound")) noteGone(link.sessionId, true);
      // If the address already names a world, a retry only joins it. Repeating the attempt would create a
      // second world.
      if (link) setPage({ name: "refused", error, attempt: "join", retry: follow });
      else setPage({ name: "refused", error, attempt, retry: () => enter(attempt, find) });
    };
    setPage({ name: "connecting" });
    try {
      const game = await find();
      const refuseIfClosed = (): void => game.closedBy && refuse(game.closedBy);
      game.on("status", refuseIfClosed);
      setPage({ name: "playing", game });
      refuseIfClosed();
    } catch (error) {
      refuse(error);
    }
  };
  const follow = (): void => {
    const link = readLink();
    if (link) void enter("join", () => takeSeat(link));
    else setTabPlayer();
  };
  const found = (attempt: Attempt, create: () => Promise<CreatedSession>): void =>
    void enter(attempt, async () => {
      const { sessionId, ownerToken } = await create();
      rememberPlay(sessionId, { ownerToken });
      history.pushState(null, "", writeLink({ sessionId }));
      return takeSeat({ sessionId });
    });
  const undoRemoval = (): (() => void) | undefined => {
    const link = readLink();
    if (!link || !ownerOf(link.sessionId)) return undefined;
    return () => enter("join", () => undoOwnRemoval(link.sessionId).then(() => takeSeat(link)));
  };

  useEffect(() => {
    follow();
    addEventListener("popstate", () => location.reload());
    // A page that comes back from the back-forward cache gave up its seat as it left, so reload it to join
    // again.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }, []);

  if (page.name === "playing") return <GameScreen game={page.game} />;
  return (
    <Backdrop hasTide={hosted?.hasTide}>
      {page.name === "title" && hosted && (
        <Title hosted={hosted} found={found} quickJoin={(pace) => enter("join", () => takeAnySeat(pace))} />
      )}
      {page.name === "refused" && (
        <Refusal {...page} hasTide={hosted?.hasTide ?? false} undoRemoval={undoRemoval()} />
      )}
      {page.name === "connecting" && (
        <p class="card waiting" role="status">
          Connecting…
        </p>
      )}
    </Backdrop>
  );
}

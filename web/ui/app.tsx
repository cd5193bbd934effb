import { useEffect, useState } from "preact/hooks";
import type { CreatedSession, Game } from "../../src/client/index.ts";
import { readLink, writeLink } from "../memory/link.ts";
import { rememberWorld } from "../memory/worlds.ts";
import { takeAnySeat, takeSeat } from "../play/seat.ts";
import { Backdrop } from "./backdrop.tsx";
import { Play } from "./play.tsx";
import { Refusal } from "./refusal.tsx";
import { Title } from "./title.tsx";

type Page =
  | { name: "title" }
  | { name: "connecting" }
  | { name: "playing"; game: Game }
  | { name: "refused"; error: unknown; retry(): void };

/** Moves between the pages. The address always names the world, so a reload comes back to it. */
export function App() {
  const [page, setPage] = useState<Page>(readLink() ? { name: "connecting" } : { name: "title" });

  const enter = async (find: () => Promise<Game>): Promise<void> => {
    setPage({ name: "connecting" });
    try {
      if (!isSecureContext) throw new Error("Open this page over HTTPS, or on 127.0.0.1.");
      const game = await find();
      game.on("status", () => {
        const error = game.closedBy;
        if (error) setPage({ name: "refused", error, retry: follow });
      });
      setPage({ name: "playing", game });
    } catch (error) {
      setPage({ name: "refused", error, retry: () => (readLink() ? follow() : enter(find)) });
    }
  };
  const follow = (): void => {
    const link = readLink();
    if (link) void enter(() => takeSeat(link));
    else setPage({ name: "title" });
  };
  const found = (create: () => Promise<CreatedSession>): void =>
    void enter(async () => {
      const { sessionId, ownerToken } = await create();
      rememberWorld(sessionId, { ownerToken });
      history.pushState(null, "", writeLink({ sessionId }));
      return takeSeat({ sessionId });
    });

  useEffect(() => {
    follow();
    addEventListener("popstate", () => location.reload());
    // A page that comes back from the browser's cache has given up its seat.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }, []);

  if (page.name === "playing") return <Play game={page.game} rejoin={follow} />;
  return (
    <Backdrop>
      {page.name === "title" && <Title found={found} quickJoin={() => enter(takeAnySeat)} />}
      {page.name === "refused" && <Refusal error={page.error} retry={page.retry} />}
      {page.name === "connecting" && (
        <p class="card waiting" role="status">
          Connecting…
        </p>
      )}
    </Backdrop>
  );
}

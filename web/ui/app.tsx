import { useEffect, useState } from "preact/hooks";
import { readLink, type Seat, takeSeat, type WorldLink, writeLink } from "../play/seat.ts";
import { Backdrop } from "./backdrop.tsx";
import { Play } from "./play.tsx";
import { Refusal } from "./refusal.tsx";
import { Title } from "./title.tsx";

type Page =
  | { name: "title" }
  | { name: "connecting" }
  | { name: "playing"; seat: Seat }
  | { name: "refused"; error: unknown; retry(): void };

/** Moves between the pages. The address always names the world, so a reload comes back to it. */
export function App() {
  const [page, setPage] = useState<Page>(readLink() ? { name: "connecting" } : { name: "title" });

  const enter = async (find: () => Promise<Seat>): Promise<void> => {
    setPage({ name: "connecting" });
    try {
      if (!isSecureContext) throw new Error("Open this page over HTTPS, or on 127.0.0.1.");
      const seat = await find();
      seat.game.on("status", () => {
        const error = seat.game.closedBy;
        if (error) setPage({ name: "refused", error, retry: follow });
      });
      setPage({ name: "playing", seat });
    } catch (error) {
      setPage({ name: "refused", error, retry: () => (readLink() ? follow() : enter(find)) });
    }
  };
  const follow = (): void => {
    const link = readLink();
    if (link) void enter(() => takeSeat(link));
    else setPage({ name: "title" });
  };
  const visit = (find: () => Promise<WorldLink>): void =>
    void enter(async () => {
      const link = await find();
      history.pushState(null, "", writeLink(link));
      return takeSeat(link);
    });

  useEffect(() => {
    follow();
    addEventListener("popstate", () => location.reload());
    // A page that comes back from the browser's cache has given up its seat.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }, []);

  if (page.name === "playing") return <Play seat={page.seat} rejoin={follow} />;
  return (
    <Backdrop>
      {page.name === "title" && <Title visit={visit} />}
      {page.name === "refused" && <Refusal error={page.error} retry={page.retry} />}
      {page.name === "connecting" && (
        <p class="card waiting" role="status">
          Connecting…
        </p>
      )}
    </Backdrop>
  );
}

import { useEffect, useState } from "preact/hooks";
import { createSession } from "../../../src/client/index.ts";
import { counted } from "../../../src/faults/wording.ts";
import type { Listing } from "../../../src/protocol/bodies.ts";
import { ask, usePolling } from "../api.ts";
import { Choice, Complaint, Tool, Welcome } from "../parts.tsx";
import { goTo, linkTo } from "../place.ts";
import type { PageProps } from "../project.ts";
import { addBot } from "./bots.ts";
import { LiveView } from "./session.tsx";

/** Finds the sessions that have players, and opens on the first. */
export function LivePage({ project, place: { session } }: PageProps) {
  const [listings, setListings] = useState<Listing[]>();
  const [failure, setFailure] = useState<Error>();
  const look = () => ask<Listing[]>("sessions");
  usePolling(null, 1500, look, (answer) => answer instanceof Error || setListings(answer));
  const first = listings?.[0]?.sessionId;
  useEffect(() => {
    if (first && !session) location.replace(linkTo({ page: "live", session: first }));
  }, [first, session]);

  const start = async (): Promise<void> => {
    const { sessionId } = await createSession(location.origin, project.rules.tide ? { pace: "quick" } : {});
    await addBot(sessionId);
    goTo({ page: "live", session: sessionId });
  };

  if (session) {
    const others = listings?.filter(({ sessionId }) => sessionId !== session) ?? [];
    const all = [
      listings?.find(({ sessionId }) => sessionId === session) ?? { sessionId: session, players: 0 },
      ...others,
    ];
    return (
      <LiveView key={session} project={project} sessionId={session}>
        <Choice
          label="Session"
          value={session}
          options={all.map(({ sessionId, players }) => [
            sessionId,
            `${sessionId.slice(0, 8)} · ${counted(players, "player")}`,
          ])}
          choose={(chosen) => goTo({ page: "live", session: chosen })}
        />
      </LiveView>
    );
  }
  return (
    <main>
      {listings && !first && (
        <Welcome icon="target" title="No session is running">
          <p>
            Once somebody plays, their session shows here. You can then pick any NPC to see what it thinks,
            pause and step, and spawn enemies{project.rules.tide ? ", or skip the tide ahead" : ""}.
          </p>
          <div class="row">
            <Tool label="Start one with a bot" primary use={() => start().catch(setFailure)} />
            <a class="button" href="/" target="_blank" rel="noopener">
              Open the game
            </a>
          </div>
          {failure && <Complaint>{failure.message}</Complaint>}
        </Welcome>
      )}
    </main>
  );
}

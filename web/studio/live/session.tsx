import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { TidehostError } from "../../../src/client/index.ts";
import type { LiveSession } from "../../../src/protocol/studio.ts";
import { ask, usePolling } from "../api.ts";
import { Complaint, Tool, Welcome } from "../parts.tsx";
import { linkTo } from "../place.ts";
import type { Project } from "../project.ts";
import { addBot, botsIn } from "./bots.ts";
import { RunView } from "./run.tsx";

interface LiveViewProps {
  project: Project;
  sessionId: string;
  /** The choice of session. */
  children: ComponentChildren;
}

const LOOK_EVERY_MS = 30;

export function LiveView({ project: { rules }, sessionId, children }: LiveViewProps) {
  const path = `sessions/${encodeURIComponent(sessionId)}`;
  const [live, setLive] = useState<LiveSession | "gone">();
  const [failure, setFailure] = useState<Error>();

  usePolling(
    rules,
    LOOK_EVERY_MS,
    () => ask<LiveSession>(path),
    (answer) => {
      if (answer instanceof TidehostError && answer.code === "sessionNotFound") setLive("gone");
      if (answer instanceof Error) return;
      // For a moment after a reload, the host plays by content that this page has yet to fetch.
      if (answer.run && answer.run.dataHash !== rules.content.dataHash) return;
      // Keep the old object if nothing has changed, so that a paused session is not drawn again at each poll.
      setLive((shown) => (JSON.stringify(shown) === JSON.stringify(answer) ? shown : answer));
    },
  );

  const attempt = (work: Promise<unknown>): Promise<void> =>
    work.then(() => setFailure(undefined), setFailure);
  const company = (
    <div class="row">
      <Tool label="Add a bot" use={() => attempt(addBot(sessionId))} />
      {botsIn(sessionId).length > 0 && (
        <Tool label="Remove one" use={() => botsIn(sessionId).at(-1)?.leave()} />
      )}
      <a class="button" href={`/?session=${sessionId}`} target="_blank" rel="noopener">
        Join
      </a>
    </div>
  );

  if (!live) return <main />;
  if (live === "gone" || !live.run) {
    return (
      <main>
        <Welcome icon="pause" title={live === "gone" ? "There is no such session" : "This world is asleep"}>
          {live !== "gone" && <p>It runs only while somebody plays in it.</p>}
          {live !== "gone" && company}
          <a href={linkTo({ page: "live" })}>Look for another session</a>
          {failure && <Complaint>{failure.message}</Complaint>}
        </Welcome>
      </main>
    );
  }
  return (
    <RunView
      rules={rules}
      sessionId={sessionId}
      run={live.run}
      send={(order) => ask<LiveSession>(path, order)}
      failure={failure}
      setFailure={setFailure}
    >
      {children}
      {company}
    </RunView>
  );
}

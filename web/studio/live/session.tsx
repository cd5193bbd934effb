import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { TidehostError } from "../../../src/client/index.ts";
import type { LiveSession, Order } from "../../../src/protocol/studio.ts";
import { TICK_HZ } from "../../../src/sim/math/time.ts";
import { nameOf } from "../../scene/scene.ts";
import { ask, usePolling } from "../api.ts";
import { Choice, Complaint, Section, Tool, Welcome } from "../parts.tsx";
import { linkTo } from "../place.ts";
import type { Project } from "../project.ts";
import { Chart, type Spot } from "../world/chart.tsx";
import { Inspector } from "../world/inspector.tsx";
import { addBot, botsIn } from "./bots.ts";
import { Tides } from "./tides.tsx";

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
  const [picked, pick] = useState<string>();
  const [failure, setFailure] = useState<Error>();
  const hostile = [...rules.npcTypes.keys()].filter((id) => !rules.pets?.types.has(id));
  const [chosenType, setType] = useState("");
  const type = hostile.includes(chosenType) ? chosenType : (hostile[0] ?? "");
  const [aiming, setAiming] = useState(false);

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
  const order = (body: Order): Promise<void> => attempt(ask(path, body));
  const spawn = ({ dock, x, y }: Spot): void => {
    // Stop aiming now, or a second click would spawn another enemy while the host's answer is on its way.
    setAiming(false);
    const body: Order = { do: "spawn", type, dock, at: [x, y] };
    ask<LiveSession>(path, body).then(
      ({ spawned }) => {
        pick(spawned);
        setFailure(undefined);
      },
      (error: Error) => {
        setFailure(error);
        setAiming(true);
      },
    );
  };
  const complaint = failure && <Complaint>{failure.message}</Complaint>;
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
        <Welcome icon="tide" title={live === "gone" ? "There is no such session" : "This world is asleep"}>
          {live !== "gone" && <p>It runs only while somebody plays in it.</p>}
          {live !== "gone" && company}
          <a href={linkTo({ page: "live" })}>Look for another session</a>
          {complaint}
        </Welcome>
      </main>
    );
  }
  const { inspection, paused, tide } = live.run;
  const isInspecting = picked !== undefined && picked in inspection.npcs;
  const shown = { rules, inspection, picked, pick };
  return (
    <main>
      <div class="work">
        <Chart {...shown} aim={aiming ? spawn : undefined}>
          <div class="notices">
            {aiming && <p class="card">Click open ground on a land to place it.</p>}
            {complaint}
          </div>
        </Chart>
        <div class="toolbar">
          <Tool
            label={paused ? "Resume" : "Pause"}
            icon={paused ? "play" : "pause"}
            primary
            use={() => order({ do: paused ? "resume" : "pause" })}
          />
          <Tool label="Step" icon="next" repeats use={() => order({ do: "step", ticks: 1 })} />
          <Tool label="Step 1 s" repeats use={() => order({ do: "step", ticks: TICK_HZ })} />
          <output class="figure" aria-label="Tick" aria-live="off">
            {paused ? "Paused at tick" : "Tick"} {inspection.view.tick}
          </output>
          <a class="button end" href={linkTo({ page: "viewer", session: sessionId })}>
            Replay it
          </a>
        </div>
      </div>
      <aside>
        {isInspecting && <Inspector {...shown} />}
        <section class="row">
          <Choice
            label="Enemy"
            value={type}
            options={hostile.map((id) => [id, nameOf(rules.content.enemies, id)])}
            choose={setType}
          />
          <Tool label="Spawn" icon="plus" pressed={aiming} use={() => setAiming(!aiming)} />
        </section>
        <Section title="Tide">
          <Tides
            rules={rules}
            clock={tide}
            nowMs={inspection.nowMs}
            skipTo={(toMs) => order({ do: "skip", toMs })}
          />
        </Section>
        <section>
          {children}
          {company}
        </section>
        {!isInspecting && <Inspector {...shown} />}
      </aside>
    </main>
  );
}

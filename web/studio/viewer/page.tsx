import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Choice, Complaint, FaultList, Welcome } from "../parts.tsx";
import { goTo } from "../place.ts";
import type { PageProps } from "../project.ts";
import { Chart } from "../world/chart.tsx";
import { Inspector } from "../world/inspector.tsx";
import { useLog } from "./log.ts";
import { useProjector } from "./projector.ts";
import type { Reel } from "./reel.ts";
import { chosenFile, projectScenario, type Showing, sessionReplay } from "./sources.ts";
import { EventList, Timeline } from "./timeline.tsx";

export function ViewerPage({ project, place }: PageProps) {
  const [file, setFile] = useState<File>();
  const [opened, setOpened] = useState<{ title: string; showing: Showing | Error }>();
  const { session } = place;
  const scenario = file || session ? undefined : (place.scenario ?? project.scenarios[0]?.name);
  const title = file?.name ?? (session ? `Session ${session.slice(0, 8)}` : scenario);

  useEffect(() => setFile(undefined), [place.scenario, session]);
  useEffect(() => {
    if (!title) return undefined;
    let isWanted = true;
    const opening = file
      ? chosenFile(project, file)
      : session
        ? sessionReplay(project, session)
        : projectScenario(project, title);
    void opening.catch((error: Error) => error).then((showing) => isWanted && setOpened({ title, showing }));
    return () => {
      isWanted = false;
    };
  }, [file, title, scenario && project]);

  const showing = opened?.showing;
  const names = project.scenarios.map(
    ({ name }) => [name, name.replace(/^(examples\/)?scenarios\/|\.json$/g, "")] as const,
  );
  const chooser = (
    <section>
      {title && (
        <Choice
          label="Showing"
          value={scenario ?? ""}
          options={scenario ? names : [["", title], ...names]}
          choose={(name) => {
            setFile(undefined);
            goTo({ page: "viewer", scenario: name });
          }}
        />
      )}
      {showing && "about" in showing && showing.about && <p>{showing.about}</p>}
      <label class="button file">
        Open a replay or a scenario…
        <input
          type="file"
          accept=".json"
          onChange={({ currentTarget }) => setFile(currentTarget.files?.[0])}
        />
      </label>
    </section>
  );

  if (showing && "reel" in showing) {
    return (
      <Screening key={opened.title} reel={showing.reel}>
        {chooser}
      </Screening>
    );
  }
  if (title && !showing) return <main />;
  return (
    <main>
      <Welcome icon="play" title={showing ? "This cannot be played" : "Nothing to play yet"}>
        {showing instanceof Error && <Complaint>{showing.message}</Complaint>}
        {showing && "faults" in showing && <FaultList faults={showing.faults} />}
        {!showing && (
          <p>
            Any scenario in <code>scenarios/</code> shows here, with a timeline to scrub. So does a session's
            replay.
          </p>
        )}
        {chooser}
      </Welcome>
    </main>
  );
}

function Screening({ reel, children }: { reel: Reel; children: ComponentChildren }) {
  const projector = useProjector(reel);
  const log = useLog(reel);
  const [picked, pick] = useState<string>();
  const shown = { rules: reel.rules, inspection: projector.inspection, picked, pick };
  return (
    <main>
      <div class="work">
        <Chart {...shown} events={projector.events} />
        <Timeline projector={projector} length={reel.length} entries={log.entries} />
      </div>
      <aside>
        {children}
        <Inspector {...shown} />
        <EventList projector={projector} length={reel.length} log={log} />
      </aside>
    </main>
  );
}

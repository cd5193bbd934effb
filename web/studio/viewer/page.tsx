import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Choice, Complaint, FaultList, Section, Welcome } from "../parts.tsx";
import { goTo } from "../place.ts";
import type { PageProps } from "../project.ts";
import { AreaChooser } from "../world/area-chooser.tsx";
import { Chart } from "../world/chart.tsx";
import { useFocus } from "../world/focus.ts";
import { GameState } from "../world/game-state.tsx";
import { Inspector } from "../world/inspector.tsx";
import { ObjectList } from "../world/object-list.tsx";
import { tickInAddress, useTickInAddress } from "./address.ts";
import { filtered, NO_FILTER } from "./entries.ts";
import { EventList } from "./event-list.tsx";
import { useLog } from "./log.ts";
import { usePlayback } from "./playback.ts";
import type { Recording } from "./recording.ts";
import { chosenFile, projectScenario, type Showing, sessionReplay } from "./sources.ts";
import { Timeline } from "./timeline.tsx";

interface Opened {
  title: string;
  /** The project's scenario, if it is one. */
  scenario: string | undefined;
  showing: Showing | Error;
  /** After a save that breaks a scenario, this is the one from before, so that the viewer keeps its place. */
  recording: Recording | undefined;
}

export function ViewerPage({ project, place }: PageProps) {
  const [file, setFile] = useState<File>();
  const [opened, setOpened] = useState<Opened>();
  const { session } = place;
  const named = place.scenario ?? project.scenarios[0]?.name;
  const scenario = file || session ? undefined : named;
  const title = file?.name ?? (session ? `Session ${session.slice(0, 8)}` : scenario);

  useEffect(() => setFile(undefined), [named, session]);
  useEffect(() => {
    if (!title) return undefined;
    let isWanted = true;
    const opening = file
      ? chosenFile(project, file)
      : session
        ? sessionReplay(project, session)
        : projectScenario(project, title);
    const show = (showing: Showing | Error): void =>
      setOpened((last) => {
        const kept = scenario && scenario === last?.scenario ? last.recording : undefined;
        return { title, scenario, showing, recording: "recording" in showing ? showing.recording : kept };
      });
    void opening.catch((error: Error) => error).then((showing) => isWanted && show(showing));
    return () => {
      isWanted = false;
    };
  }, [file, title, scenario && project]);

  const showing = opened?.showing;
  const names = project.scenarios.map(({ name }) => [name, shortName(name)] as const);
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
          onChange={({ currentTarget: input }) => {
            setFile(input.files?.[0]);
            // Clear the input, or choosing the same file again, once it is mended, would fire no change event.
            input.value = "";
          }}
        />
      </label>
    </section>
  );

  const trouble =
    showing instanceof Error ? (
      <Complaint>{showing.message}</Complaint>
    ) : (
      showing && "faults" in showing && <FaultList faults={showing.faults} />
    );

  if (opened?.recording) {
    return (
      <RecordingViewer
        key={opened.title}
        recording={opened.recording}
        scenario={opened.scenario === scenario ? scenario : undefined}
        isStale={Boolean(trouble)}
      >
        {trouble && <Section title="Faults">{trouble}</Section>}
        {chooser}
      </RecordingViewer>
    );
  }
  if (title && !showing) return <main />;
  return (
    <main>
      <Welcome icon="play" title={showing ? "This cannot be played" : "Nothing to play yet"}>
        {trouble}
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

/** What follows "scenarios/", or else the file's own name. */
function shortName(path: string): string {
  return path.replace(/^(.*?\/)??scenarios\/|^.*\//, "").replace(/\.json$/, "");
}

interface RecordingViewerProps {
  recording: Recording;
  /** The project's scenario that the address names, if this is it. */
  scenario: string | undefined;
  /** The files have changed since, and cannot be played. */
  isStale: boolean;
  children: ComponentChildren;
}

function RecordingViewer({ recording, scenario, isStale, children }: RecordingViewerProps) {
  const playback = usePlayback(recording, { position: scenario ? (tickInAddress() ?? 0) : 0 });
  const log = useLog(recording);
  const focus = useFocus(recording.rules, playback.inspection);
  const [filter, setFilter] = useState(NO_FILTER);
  const matches = useMemo(() => filtered(log.entries, filter), [log, filter]);
  const marks = useMemo(
    () => (filter.words.trim() ? matches : matches.filter(({ kind }) => kind !== "detail")),
    [matches],
  );
  useTickInAddress(scenario, playback);
  const shown = { rules: recording.rules, inspection: playback.inspection, ...focus };
  return (
    <main>
      <div class="work">
        <Chart {...shown} events={playback.events}>
          <div class="notices">
            <AreaChooser {...shown} />
            {isStale && (
              <Complaint>The last save cannot be played, so this is the version before it.</Complaint>
            )}
          </div>
        </Chart>
        <Timeline playback={playback} length={recording.length} marks={marks} />
      </div>
      <aside>
        {children}
        <GameState {...shown} />
        <Inspector {...shown} />
        <EventList
          playback={playback}
          length={recording.length}
          log={log}
          matches={matches}
          filter={filter}
          setFilter={setFilter}
        />
        <ObjectList {...shown} />
      </aside>
    </main>
  );
}

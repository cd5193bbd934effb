import { useMemo, useRef, useState } from "preact/hooks";
import { compileRules, type Rules } from "../../src/content/rules.ts";
import type { StudioProject } from "../../src/protocol/studio.ts";
import type { GameRules } from "../../src/sim/script/definition.ts";
import { ask, usePolling } from "./api.ts";
import type { Place } from "./place.ts";

export interface Project extends StudioProject {
  rules: Rules;
}

export interface PageProps {
  project: Project;
  place: Place;
}

/** The project as it is on disk, followed through every save. */
export function useProject(game: GameRules | undefined): { project?: Project; failure?: Error } {
  const [files, setFiles] = useState<StudioProject>();
  const [failure, setFailure] = useState<Error>();
  const revision = useRef("");
  const look = () => ask<StudioProject | undefined>(`project?since=${revision.current}`);
  usePolling(null, 700, look, (answer) => {
    setFailure(answer instanceof Error ? answer : undefined);
    if (!answer || answer instanceof Error) return;
    revision.current = answer.revision;
    setFiles(answer);
  });
  // Whatever is being played starts again with new rules, so they change only when the content does.
  const rules = useMemo(() => files && compileRules(files.content, game), [JSON.stringify(files?.content)]);
  return { project: useMemo(() => files && rules && { ...files, rules }, [files]), failure };
}

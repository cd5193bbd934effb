// Where a recording comes from: the project's scenarios, a session's journal, or any file.

import { type ParseError, parse } from "jsonc-parser";
import { decode } from "../../../src/faults/decode.ts";
import { describeFault, type LocatedFault } from "../../../src/faults/fault.ts";
import { valueAt } from "../../../src/faults/path.ts";
import type { ScenarioSource } from "../../../src/protocol/studio.ts";
import { checkScenario } from "../../../src/scenario/load.ts";
import { openReplay, type Replay } from "../../../src/scenario/replay.ts";
import { askThroughReload } from "../api.ts";
import type { Project } from "../project.ts";
import { LONGEST_RECORDING, type Recording, replayRecording, scenarioRecording } from "./recording.ts";

export type Showing = { recording: Recording; about: string } | { faults: LocatedFault[] };

export async function projectScenario(project: Project, name: string): Promise<Showing> {
  const { value, land, faults } = await askThroughReload<ScenarioSource>(
    `scenario?${new URLSearchParams({ name })}`,
  );
  return value === undefined ? { faults } : fromScenario(project, name, value, land);
}

export async function sessionReplay({ rules }: Project, sessionId: string): Promise<Showing> {
  const { stretches: segments } = await askThroughReload<{ stretches: Replay["segments"] }>(
    `sessions/${encodeURIComponent(sessionId)}/replay`,
  );
  if (segments.every(({ ticks }) => ticks.length === 0)) {
    throw new Error("Nothing has been played in this session since the content last changed.");
  }
  return {
    recording: replayRecording({ rules, segments }),
    about: "The session's last minutes, played again from its journal.",
  };
}

export async function chosenFile(project: Project, file: File): Promise<Showing> {
  const value = await jsonIn(file);
  if (valueAt(value, ["format"]) === undefined) return fromScenario(project, file.name, value);
  const replay = openReplay(value, project.rules.game);
  if (typeof replay === "string") throw new Error(replay);
  const changed = replay.isOtherGame ? " The game's own rules have changed since." : "";
  return {
    recording: replayRecording(replay),
    about: `A replay, under the content that it was recorded with.${changed}`,
  };
}

/** A replay may have any key, such as "__proto__", which only JSON.parse keeps. A scenario may have comments. */
async function jsonIn(file: File): Promise<unknown> {
  const { text, slip } = decode(new Uint8Array(await file.arrayBuffer()));
  if (slip) throw new Error(`${file.name}: ${slip.message}`);
  try {
    return JSON.parse(text);
  } catch {
    const slips: ParseError[] = [];
    const value = parse(text, slips, { allowTrailingComma: true });
    if (slips.length === 0) return value;
    throw new Error(`${file.name} is not JSON, so it is neither a scenario nor a replay.`);
  }
}

function fromScenario({ content, rules }: Project, file: string, value: unknown, land?: unknown): Showing {
  const { $schema: _link, ...source } = Object(value);
  const { scenario, faults } = checkScenario(source, content, () => land, rules.game);
  if (!scenario)
    return {
      faults: faults.map((fault) => ({ ...fault, file, message: describeFault(fault, "The scenario") })),
    };
  const cut = scenario.ticks > LONGEST_RECORDING ? " Only its first ten minutes are shown." : "";
  return { recording: scenarioRecording(scenario), about: (scenario.description ?? "") + cut };
}

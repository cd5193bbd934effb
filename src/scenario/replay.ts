// Plays a replay again, on any engine, and holds each tick against what the host recorded.

import { checkContent } from "../content/load.ts";
import { compileRules, type Rules } from "../content/rules.ts";
import { describeFault, isError } from "../faults/fault.ts";
import { inputsOf, type RecordedTick } from "../session/recorded-tick.ts";
import type { ReplaySegment } from "../session/replay-file.ts";
import { parseReplayFile } from "../session/replay-reader.ts";
import { digestWorld } from "../sim/core/digest.ts";
import type { World } from "../sim/core/world.ts";
import type { GameRules } from "../sim/script/definition.ts";
import { hashWorld, restoreWorld, SNAPSHOT_VERSION } from "../sim/snapshot.ts";
import { tick } from "../sim/tick.ts";

export interface Replay {
  readonly rules: Rules;
  readonly segments: readonly ReplaySegment[];
  /** The game's custom rules have changed since it was recorded. */
  readonly isOtherGame?: boolean;
}

/** A tick that did not simply go as recorded. */
export interface Finding {
  /**
   * `differs`: it came out otherwise. `threw`: it throws here. `failedOnHost`: it failed there but not here,
   * so the cause was storage, or has been mended.
   */
  kind: "differs" | "threw" | "failedOnHost";
  /** The run's own number for it, as in the host's logs. */
  tick: number;
  /** The version of Tidehost that recorded it. */
  release: string;
  recorded: RecordedTick;
  /** What it throws here, with the stack. */
  error?: string;
}

export interface Verdict {
  /** Every tick that the host finished came out the same, and none throws. */
  ok: boolean;
  ticks: number;
  /** How many hashes of the whole state agreed. */
  hashes: number;
  /** In order, and at most one for each segment: what follows a difference says nothing new. */
  findings: Finding[];
}

/**
 * Takes a parsed file. Returns the replay, or sentences that say why it cannot be played. `game` need not be
 * the one that was recorded, so a fix to it can be tried on the tick that went wrong.
 */
export function openReplay(value: unknown, game?: GameRules): Replay | string {
  const file = parseReplayFile(value);
  if (typeof file === "string") return file;
  const hasGame = file.gameHash !== undefined;
  if (hasGame && !game) return "This replay needs its game's own rules. Give their file with --game.";
  const { content, faults } = checkContent(file.content);
  if (!content) {
    const errors = faults.filter(isError).map((fault) => describeFault(fault));
    return `The replay's content is damaged. ${errors.slice(0, 3).join(" ")}`;
  }
  const rules = compileRules(content, hasGame ? game : undefined);
  for (const [index, segment] of file.stretches.entries()) {
    try {
      openingOf(rules, segment);
    } catch (error) {
      return `The replay is damaged. stretches[${index}].state: ${(error as Error).message}`;
    }
  }
  if (file.stretches.some(({ ticks }) => ticks.length > 0)) {
    return { rules, segments: file.stretches, isOtherGame: rules.game?.hash !== file.gameHash };
  }
  return "The replay holds no play. Download it after a second of play or more, and before the content changes.";
}

/**
 * A place in a replay that has at least one segment. Positions count the replay's ticks from 0. They are not
 * the run's tick numbers, which go back at a resume and start again with a new run.
 *
 * @example
 * const playback = new Playback(replay);
 * playback.seek(playback.length / 2);
 * playback.step();
 * draw(playback.world);
 */
export class Playback {
  readonly length: number;
  /** How many ticks lie behind. */
  position = 0;
  /** Replaced at the start of each segment. Its `events` are those of the last step. */
  world!: World;

  readonly #replay: Replay;
  #segment = 0;
  #offset = 0;

  constructor(replay: Replay) {
    this.#replay = replay;
    this.length = replay.segments.reduce((sum, { ticks }) => sum + ticks.length, 0);
    this.#open(0);
  }

  /** Plays one tick, unless the replay is over. It never throws. */
  step(): Finding | undefined {
    if (this.position === this.length) return undefined;
    while (this.#offset === this.#current.ticks.length) this.#open(this.#segment + 1);
    const { release, state, ticks } = this.#current;
    const recorded = ticks[this.#offset++] as RecordedTick;
    const found = { tick: state.tick + this.#offset, release, recorded };
    this.position++;
    try {
      tick(this.world, inputsOf(this.world, recorded));
      if (recorded.error !== undefined) return { kind: "failedOnHost", ...found };
      return agrees(this.world, this.#current, recorded) ? undefined : { kind: "differs", ...found };
    } catch (error) {
      return { kind: "threw", ...found, error: (error as Error)?.stack ?? String(error) };
    }
  }

  /** Goes to any position, either way, by playing ten seconds at most. */
  seek(position: number): void {
    const wanted = Math.max(0, Math.min(this.length, Math.floor(position)));
    let index = 0;
    let start = 0;
    for (const { ticks } of this.#replay.segments) {
      if (wanted <= start + ticks.length) break;
      start += ticks.length;
      index++;
    }
    if (index !== this.#segment || wanted < this.position) {
      this.#open(index);
      this.position = start;
    }
    while (this.position < wanted) this.step();
  }

  get #current(): ReplaySegment {
    return this.#replay.segments[this.#segment] as ReplaySegment;
  }

  #open(index: number): void {
    this.#segment = index;
    this.#offset = 0;
    this.world = openingOf(this.#replay.rules, this.#current);
  }
}

function openingOf(rules: Rules, { state, snapshotVersion: version = 1 }: ReplaySegment): World {
  return restoreWorld(rules, JSON.stringify(state), version);
}

/**
 * The recorded hash, unless its snapshot is of an older version: a hash is of the snapshot's text, so it could
 * never match. Digests do not depend on the version, and are still compared.
 */
function hashOf({ snapshotVersion: version = 1 }: ReplaySegment, { hash }: RecordedTick): string | undefined {
  return version === SNAPSHOT_VERSION ? hash : undefined;
}

function agrees(world: World, segment: ReplaySegment, recorded: RecordedTick): boolean {
  const hash = hashOf(segment, recorded);
  return digestWorld(world) === recorded.digest && (hash === undefined || hashWorld(world) === hash);
}

export function checkReplay({ rules, segments }: Replay): Verdict {
  const findings: Finding[] = [];
  let ticks = 0;
  let hashes = 0;
  for (const segment of segments) {
    const playback = new Playback({ rules, segments: [segment] });
    ticks += playback.length;
    for (const recorded of segment.ticks) {
      const finding = playback.step();
      if (finding) {
        findings.push(finding);
        break;
      }
      if (hashOf(segment, recorded) !== undefined) hashes++;
    }
  }
  return { ok: findings.every(({ kind }) => kind === "failedOnHost"), ticks, hashes, findings };
}

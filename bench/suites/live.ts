// Sessions of 5 players and 15 enemies, over real sockets on loopback.

import { setTimeout as sleep } from "node:timers/promises";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import { type Figures, median, percentile } from "../measure.ts";
import { joinColyseus, onColyseus } from "../peers/colyseus.ts";
import { arenaContent } from "../work/content.ts";
import { joinBareLoop, joinTidehost, type Party } from "../work/party.ts";
import { OUR_WORKER, onWorkerd } from "../work/workerd.ts";

/** Long enough for everyone to cross and meet the guards, and for the compilers to warm up. */
const SETTLE_MS = 8000;
const LEAST_HZ = TICK_HZ * 0.99;
const MOST_LATENCY_MS = 60;
const WINDOW_MS = 2500;
const CAPACITY_ROUNDS = 3;
const LATENCY_ROUNDS = 5;
const FEWEST_SESSIONS = 16;
/** To save time, a later round starts with this share of what the host held in the round before. */
const HEAD_START = 0.7;
/** Each step adds this share of the sessions, and at least two. */
const GROWTH = 0.04;

async function fill(parties: Party[], count: number, join: () => Promise<Party>): Promise<void> {
  while (parties.length < count) parties.push(await join());
}

function disband(parties: Party[]): void {
  for (const party of parties) party.leave();
}

/** A host that is too busy keeps its rate by catching up, and lets input queue, so both are checked. */
async function listen(parties: Party[]): Promise<{ holds: boolean; frameBytes: number }> {
  const total = (key: "tick" | "bytes"): number => parties.reduce((sum, party) => sum + party[key], 0);
  const before = { ticks: total("tick"), bytes: total("bytes"), atMs: performance.now() };
  takeLatencies(parties);
  await sleep(WINDOW_MS);
  const ticks = total("tick") - before.ticks;
  const hz = (ticks * 1000) / parties.length / (performance.now() - before.atMs);
  const latencies = takeLatencies(parties);
  return {
    holds: hz >= LEAST_HZ && latencies.length > 0 && median(latencies) <= MOST_LATENCY_MS,
    frameBytes: (total("bytes") - before.bytes) / ticks,
  };
}

function takeLatencies(parties: Party[]): number[] {
  return parties.flatMap((party) => party.walkers.flatMap((walker) => walker.latencies.splice(0)));
}

interface Held {
  sessions: number;
  frameBytes: number;
}

/** Adds sessions until the host falls short in three windows running. It holds 0 if even the first were too many. */
async function climb(join: () => Promise<Party>, first: number): Promise<Held> {
  const parties: Party[] = [];
  await fill(parties, first, join);
  await sleep(SETTLE_MS);
  const held = { sessions: 0, frameBytes: (await listen(parties)).frameBytes };
  for (let misses = 0; misses < 3; ) {
    if (!(await listen(parties)).holds) misses++;
    else {
      misses = 0;
      held.sessions = parties.length;
      await fill(parties, parties.length + Math.max(2, Math.round(parties.length * GROWTH)), join);
    }
  }
  disband(parties);
  return held;
}

/** On a fresh workerd each time, since a run goes on for a minute after its players have left. */
async function capacityOf(worker: string, join: (url: string) => Promise<Party>, before = 0): Promise<Held> {
  const first = Math.max(FEWEST_SESSIONS, Math.round(before * HEAD_START));
  const held = await onWorkerd(worker, arenaContent(), (url) => climb(() => join(url), first));
  return held.sessions === 0 && first > FEWEST_SESSIONS ? capacityOf(worker, join) : held;
}

export async function capacity(): Promise<Figures> {
  const rounds: Figures[] = [];
  while (rounds.length < CAPACITY_ROUNDS) {
    const before = rounds.at(-1);
    const ours = await capacityOf(OUR_WORKER, joinTidehost, before?.sessionsHeld);
    const joinBare = (url: string): Promise<Party> => joinBareLoop(url, Math.round(ours.frameBytes));
    const bare = await capacityOf("bench/workers/bare.ts", joinBare, before?.bareSessionsHeld);
    if (bare.sessions === 0) throw new Error(`The machine is too busy for ${FEWEST_SESSIONS} empty loops.`);
    rounds.push({
      sessionsVsBare: ours.sessions / bare.sessions,
      sessionsHeld: ours.sessions,
      bareSessionsHeld: bare.sessions,
    });
  }
  return mediansOf(rounds);
}

/** Each figure's own. A ratio is taken within its round, where the machine was most alike for both. */
function mediansOf(rounds: Figures[]): Figures {
  const keys = Object.keys(rounds[0] ?? {});
  return Object.fromEntries(keys.map((key) => [key, median(rounds.map((round) => round[key] as number))]));
}

async function latenciesOf(join: () => Promise<Party>): Promise<number[]> {
  const parties: Party[] = [];
  await fill(parties, 20, join);
  await sleep(SETTLE_MS);
  takeLatencies(parties);
  await sleep(15_000);
  disband(parties);
  const latencies = takeLatencies(parties);
  // A hundred walkers send some 25,000 moves in that time.
  if (latencies.length < 15_000) throw new Error(`Only ${latencies.length} moves were seen to arrive.`);
  return latencies;
}

export async function latency(): Promise<Figures> {
  const rounds: Figures[] = [];
  while (rounds.length < LATENCY_ROUNDS) rounds.push(await latencyRound());
  return mediansOf(rounds);
}

async function latencyRound(): Promise<Figures> {
  const ours = await onWorkerd(OUR_WORKER, arenaContent(), (url) => latenciesOf(() => joinTidehost(url)));
  const theirs = await onColyseus((url) => latenciesOf(() => joinColyseus(url)));
  return {
    latencyVsColyseus: percentile(ours, 0.99) / percentile(theirs, 0.99),
    latencyMsP50: median(ours),
    latencyMsP99: percentile(ours, 0.99),
    colyseusLatencyMsP50: median(theirs),
    colyseusLatencyMsP99: percentile(theirs, 0.99),
  };
}

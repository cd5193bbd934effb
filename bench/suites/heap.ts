import { setTimeout as sleep } from "node:timers/promises";
import type { Figures } from "../measure.ts";
import { churn } from "../work/churn.ts";
import { arenaContent } from "../work/content.ts";
import { dataGrowth, type Heap, readHeap } from "../work/heap-snapshot.ts";
import { type Inspected, startInspected } from "../work/inspected-workerd.ts";
import { OUR_WORKER } from "../work/workerd.ts";

const WARM_UP = 200;
const SESSIONS = 2000;
const LEAKY_SESSIONS = 400;
/** As in bench/workers/leaky.ts. */
const PLANTED_BYTES = 1000;
/** workerd evicts an object after 10 idle seconds, and a session's last alarm can come 10 seconds before that. */
const EVICTION_MS = 25_000;

interface Growth {
  before: Heap;
  after: Heap;
  bytesPerSession: number;
  /** After the warm-up, after half of the sessions, and after all. */
  residentMb: [number, number, number];
}

/** Nothing here is timed, so our worker and both controls run side by side, each in a workerd of its own. */
export async function heap(): Promise<Figures> {
  const running: Inspected[] = [];
  try {
    for (const worker of [OUR_WORKER, "bench/workers/minimal.ts", "bench/workers/leaky.ts"])
      running.push(await startInspected(worker, arenaContent()));
    const [ourWorkerd, bareWorkerd, leakyWorkerd] = running as [Inspected, Inspected, Inspected];
    const [ours, bare, leaky] = await Promise.all([
      growthOf(ourWorkerd, SESSIONS),
      growthOf(bareWorkerd, SESSIONS),
      growthOf(leakyWorkerd, LEAKY_SESSIONS),
    ]);
    const plantedBytesSeen = leaky.bytesPerSession - ours.bytesPerSession;
    if (plantedBytesSeen < PLANTED_BYTES * 0.9)
      throw new Error(`A planted leak of ${PLANTED_BYTES} B a session showed as ${plantedBytesSeen} B.`);
    return {
      heapAfterSessions: ours.after.bytes / ours.before.bytes,
      ...figuresOf("our", ours),
      ...figuresOf("bare", bare),
      plantedBytesSeen,
    };
  } finally {
    await Promise.all(running.map((workerd) => workerd.stop()));
  }
}

async function growthOf({ url, inspectorUrl, residentBytes }: Inspected, sessions: number): Promise<Growth> {
  const churnAndRest = async (count: number): Promise<void> => {
    await churn(url, count);
    await sleep(EVICTION_MS);
  };
  await churnAndRest(WARM_UP);
  const before = await readHeap(inspectorUrl);
  // A snapshot takes memory of its own, so resident sizes are all read after the first and before the second.
  const warm = residentBytes();
  await churnAndRest(sessions / 2);
  const midway = residentBytes();
  await churnAndRest(sessions / 2);
  const end = residentBytes();
  const after = await readHeap(inspectorUrl);
  const bytesPerSession = dataGrowth(before, after) / sessions;
  return { before, after, bytesPerSession, residentMb: [warm / 1e6, midway / 1e6, end / 1e6] };
}

function figuresOf(name: string, { before, after, bytesPerSession, residentMb }: Growth): Figures {
  return {
    [`${name}HeapMbWarm`]: before.bytes / 1e6,
    [`${name}HeapMbEnd`]: after.bytes / 1e6,
    [`${name}BytesPerSession`]: bytesPerSession,
    [`${name}ResidentMbWarm`]: residentMb[0],
    [`${name}ResidentMbMidway`]: residentMb[1],
    [`${name}ResidentMbEnd`]: residentMb[2],
  };
}

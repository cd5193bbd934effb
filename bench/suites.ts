import type { Figures } from "./measure.ts";

export interface Suite {
  /** Its first figure, which `--only` names. */
  key: string;
  /** As it is written: `≤ 0.5`. */
  target?: string;
  /** Loaded only in the process that runs it, so that no other code shapes what the compiler learns. */
  run(): Promise<Figures>;
}

export const SUITES: Suite[] = [
  { key: "tickVsYuka20", target: "≤ 0.4", run: async () => (await import("./suites/tick.ts")).twenty() },
  { key: "tickVsYuka200", target: "≤ 0.2", run: async () => (await import("./suites/tick.ts")).twoHundred() },
  { key: "tickGrowth", target: "≤ 12", run: async () => (await import("./suites/tick.ts")).growth() },
  {
    key: "hordeStepVsYuka",
    target: "≤ 0.4",
    run: async () => (await import("./suites/horde.ts")).hordeStep(),
  },
  {
    key: "hordeWireVsColyseus",
    target: "≤ 0.25",
    run: async () => (await import("./suites/horde.ts")).hordeWire(),
  },
  { key: "sdkFrameMicros", run: async () => (await import("./suites/sdk.ts")).sdkFrames() },
  { key: "tacticalVsFlat", target: "≤ 4", run: async () => (await import("./suites/tick.ts")).tactical() },
  {
    key: "emptyAreas100",
    target: "< 1.1",
    run: async () => (await import("./suites/areas.ts")).sleepingAreas(),
  },
  { key: "runawayTimersMs", run: async () => (await import("./suites/areas.ts")).runawayScripts() },
  {
    key: "allocatedBytesPerTick",
    target: "< 16",
    run: async () => (await import("./suites/allocation.ts")).allocation(),
  },
  {
    key: "snapshotBytesPerEnemy",
    target: "≤ 150",
    run: async () => (await import("./suites/snapshot.ts")).snapshot(),
  },
  {
    key: "megabytesPerSession",
    target: "≤ 1",
    run: async () => (await import("./suites/memory.ts")).memory(),
  },
  { key: "heapAfterSessions", target: "≤ 1.05", run: async () => (await import("./suites/heap.ts")).heap() },
  { key: "wireVsColyseus", target: "≤ 0.4", run: async () => (await import("./suites/wire.ts")).wire() },
  {
    key: "encodeVsColyseus",
    target: "≤ 0.3",
    run: async () => (await import("./suites/wire.ts")).encoding(),
  },
  {
    key: "projectileKilobytesPerSec",
    target: "< 5",
    run: async () => (await import("./suites/projectiles.ts")).projectiles(),
  },
  { key: "sessionsVsBare", target: "≥ 0.9", run: async () => (await import("./suites/live.ts")).capacity() },
  {
    key: "latencyVsColyseus",
    target: "≤ 1.1",
    run: async () => (await import("./suites/live.ts")).latency(),
  },
  {
    key: "dollarsPerSessionHour",
    target: "≤ 0.015",
    run: async () => (await import("./suites/cost.ts")).cost(),
  },
  {
    key: "workerdTickMicros20",
    run: async () => (await import("./suites/tick-on-workerd.ts")).tickOnWorkerd(),
  },
  { key: "dockingTickMs", run: async () => (await import("./suites/worst.ts")).worstTicks() },
  { key: "wallFightWorstMs", run: async () => (await import("./suites/worst.ts")).wallFight() },
  { key: "stateBesideMicros", run: async () => (await import("./suites/game-state.ts")).gameState() },
  { key: "workerGzipKilobytes", run: async () => (await import("./suites/footprint.ts")).footprint() },
];

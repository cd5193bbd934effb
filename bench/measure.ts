/** What a suite found, by key. */
export type Figures = Record<string, number>;

export function percentile(values: readonly number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? 0
  );
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function microsOf(work: () => void): number {
  const startMs = performance.now();
  work();
  return (performance.now() - startMs) * 1000;
}

const ROUNDS = 21;

/**
 * The microseconds that a step of each takes: the median of its rounds. Rounds take turns, so that a busy
 * moment on the machine falls on all alike. A third of the steps are a warm-up.
 */
export function race<Name extends string>(
  steps: number,
  runners: Record<Name, () => void>,
): Record<Name, number> {
  const stepsPerRound = Math.floor(steps / (ROUNDS * 1.5));
  const entries = Object.entries<() => void>(runners).map(([name, step]) => ({
    name,
    step,
    times: [] as number[],
  }));
  for (let round = -Math.floor(ROUNDS / 2); round < ROUNDS; round++) {
    for (const { step, times } of entries) {
      const micros = microsOf(() => {
        for (let i = 0; i < stepsPerRound; i++) step();
      });
      if (round >= 0) times.push(micros / stepsPerRound);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

export function collectGarbage(): void {
  if (!globalThis.gc) throw new Error("Run Node with --expose-gc.");
  globalThis.gc();
}

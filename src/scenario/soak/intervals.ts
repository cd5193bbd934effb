// 95 % confidence intervals for the mean of paired differences.

import { randomFrom } from "../../sim/math/random.ts";

export interface Estimate {
  mean: number;
  /** `null` with too few runs to say. */
  interval: [low: number, high: number] | null;
}

export const FEWEST_RUNS = 5;
const RESAMPLES = 4000;
const Z = 1.959964;

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/**
 * A percentile bootstrap, since survival times pile up at the limit and are nothing like normal. It is
 * seeded, so a soak prints the same figures every time.
 */
export function bootstrap(differences: readonly number[]): Estimate {
  const { length } = differences;
  const centre = mean(differences);
  if (length < FEWEST_RUNS) return { mean: centre, interval: null };
  const random = randomFrom("bootstrap");
  const means = Float64Array.from({ length: RESAMPLES }, () => {
    let sum = 0;
    for (let i = 0; i < length; i++) sum += differences[Math.floor(random() * length)] ?? 0;
    return sum / length;
  }).sort();
  // Resampled means spread less than real ones do, by a share that matters in a short soak.
  const widen = Math.sqrt(length / (length - 1)) * (1 + (Z * Z + 1) / (4 * (length - 1)));
  const at = (share: number): number =>
    centre + ((means[Math.floor(share * RESAMPLES)] ?? 0) - centre) * widen;
  return { mean: centre, interval: [at(0.025), at(0.975)] };
}

/**
 * Agresti and Min's interval for differences of -1, 0 or 1. Where every pair differs alike, as 60 deaths
 * against none do, a bootstrap would claim certainty.
 */
export function pairedShares(differences: readonly number[]): Estimate {
  if (differences.length < FEWEST_RUNS) return { mean: mean(differences), interval: null };
  const pairs = differences.length + 2;
  const more = differences.filter((difference) => difference > 0).length + 0.5;
  const fewer = differences.filter((difference) => difference < 0).length + 0.5;
  const centre = (more - fewer) / pairs;
  const spread = (Z * Math.sqrt(more + fewer - pairs * centre * centre)) / pairs;
  return { mean: mean(differences), interval: [Math.max(-1, centre - spread), Math.min(1, centre + spread)] };
}

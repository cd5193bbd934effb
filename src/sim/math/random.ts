import seedrandom from "seedrandom";

/** Returns the next number in [0, 1). */
export type Random = () => number;

/** A stream that depends on its parts alone. Each purpose names its own, so that none shifts another. */
export function randomFrom(...parts: (string | number)[]): Random {
  return seedrandom(JSON.stringify(parts));
}

/** A whole number from `min` to `max`, both included. */
export function between(random: Random, min: number, max: number): number {
  return min + Math.floor(random() * (max - min + 1));
}

export function pick<T>(random: Random, choices: readonly T[]): T | undefined {
  return choices[Math.floor(random() * choices.length)];
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = between(random, 0, i);
    [result[i], result[j]] = [result[j] as T, result[i] as T];
  }
  return result;
}

/**
 * A 64-bit fingerprint as 16 hex digits. It tells accidents apart, and is no defence against forgery.
 * Several pieces give the hash of them all joined.
 */
export function hashText(...pieces: string[]): string {
  let high = 0x811c9dc5 | 0;
  let low = 0x9e3779b9 | 0;
  for (const text of pieces) {
    for (let i = 0; i < text.length; i++) {
      high = Math.imul(high ^ text.charCodeAt(i), 0x01000193);
      high ^= high >>> 15;
      low = Math.imul(low + high, 0x85ebca6b);
      low ^= low >>> 13;
    }
  }
  return hex(high) + hex(low);
}

function hex(word: number): string {
  return (word >>> 0).toString(16).padStart(8, "0");
}

/** A record's entries in code-unit order, so that the order of keys in a file decides nothing. */
export function sortedEntries<T>(record: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** JSON with every object's keys sorted. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, part) =>
    part !== null && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(sortedEntries(part))
      : part,
  );
}

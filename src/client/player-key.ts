import { TidehostError } from "./error.ts";

/** A random UUID. It does without `crypto.randomUUID`, which a page on plain HTTP lacks. */
export function newPlayerKey(): string {
  // Whoever guesses a key owns its bag, so `Math.random` will not do.
  if (!globalThis.crypto?.getRandomValues) {
    throw new TidehostError(
      "invalidRequest",
      "There is no crypto.getRandomValues here to make a secret player key with. Pass a playerKey, or add a " +
        "polyfill such as react-native-get-random-values.",
    );
  }
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  // Set the version and variant bits of a version 4 UUID.
  bytes[6] = ((bytes[6] as number) & 0x0f) | 0x40;
  bytes[8] = ((bytes[8] as number) & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

// Where there is a native `TextDecoder`, this entry uses it, and adds no tables to a bundle.
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** Something wrong with a file's text, and the index of the character at which it starts. */
export interface Slip {
  offset: number;
  message: string;
}

/** Reads UTF-8, or whichever encoding a byte-order mark names. The slip says why the text cannot be trusted. */
export function decode(bytes: Uint8Array): { text: string; slip?: Slip } {
  const text = legacyHookDecode(bytes);
  if (text.includes("\0")) {
    const message = "The file is not text, or is UTF-16 without a byte-order mark. Save it as UTF-8.";
    return { text: "", slip: { offset: 0, message } };
  }
  // The decoder puts U+FFFD in place of bytes that it cannot read, but a player's name may also hold a real one.
  const offset = text.indexOf("\uFFFD");
  if (offset < 0) return { text };
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  try {
    new TextDecoder(encoding, { fatal: true, ignoreBOM: false }).decode(bytes);
    return { text };
  } catch {
    const message = `This character is not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`;
    return { text, slip: { offset, message } };
  }
}

/** Something wrong with a file's text, and the index of the character at which it starts. */
export interface Slip {
  offset: number;
  message: string;
}

interface Decoded {
  text: string;
  slip?: Slip;
}

/** Reads UTF-8, or UTF-16 in either byte order, with or without a byte-order mark. */
export function decode(bytes: Uint8Array): Decoded {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes).replace(/^\uFEFF+/, "");
  if (text.includes("\0")) {
    return {
      text: "",
      slip: { offset: 0, message: "The file is not UTF-8 or UTF-16 text. Save it as UTF-8." },
    };
  }
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return { text };
  } catch {
    const message = `This character is not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`;
    return { text, slip: { offset: Math.max(0, text.indexOf("\uFFFD")), message } };
  }
}

/** JSON starts with an ASCII character, so without a mark the side that its zero byte is on tells the order. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  return "utf-8";
}

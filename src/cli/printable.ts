/** Node and workerd colour the values that they log to a terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOURS = /\u001b\[[\d;]*m/g;

/** C0 except the newline, DEL, C1, and the marks that make a terminal show text in another order. */
const CONTROLS = /[^\P{Cc}\n]|\p{Bidi_Control}/gu;

/** Text that cannot steer a terminal. What `JSON.stringify` wrote stays valid, and keeps its value. */
export function printable(text: string): string {
  return text.replace(COLOURS, "").replaceAll("\r\n", "\n").replace(CONTROLS, standIn);
}

function standIn(control: string): string {
  if (control === "\t") return " ";
  // `JSON.stringify` escapes C0 itself. The rest it leaves raw in strings, where an escape means the same.
  return control < " " ? "\uFFFD" : `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

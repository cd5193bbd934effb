import { distance } from "fastest-levenshtein";

const MAX_SHOWN = 60;
const MAX_LISTED = 12;

/** A value as it was typed, cut short. Control characters stay escaped, so a terminal only prints them. */
export function show(value: unknown): string {
  const text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? String(value));
  if (text.length <= MAX_SHOWN) return text;
  if (typeof value === "string") return `${text.slice(0, MAX_SHOWN)}…"`;
  return Array.isArray(value) ? "a list" : "an object";
}

export function listed(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length < 2
    ? words.join("")
    : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** A whole number with commas, as in 60,000. */
export function figure(count: number): string {
  return count.toLocaleString("en-US");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The choice that a word is most likely a slip for, if any is close. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = folded(word);
  const scored = choices.map((choice) => ({ choice, edits: distance(typed, folded(choice)) }));
  const close = scored.filter(({ choice, edits }) => {
    const meant = folded(choice);
    if (edits <= Math.max(1, Math.floor(meant.length / 3))) return true;
    const swapped = edits === 2 && [...typed].sort().join("") === [...meant].sort().join("");
    return swapped || (typed.length >= 3 && (meant.includes(typed) || hasPart(typed, meant)));
  });
  return close.sort((a, b) => a.edits - b.edits)[0]?.choice;
}

function folded(word: string): string {
  return word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

/** A short name turns up inside long words by chance, so it counts only at the end: `maxHp` for `hp`. */
function hasPart(typed: string, meant: string): boolean {
  return meant.length >= 4 ? typed.includes(meant) : meant.length >= 2 && typed.endsWith(meant);
}

/** A sentence to append, with its leading space: the likely choice, or else all of them if they are few. */
export function didYouMean(word: string, choices: readonly string[]): string {
  const meant = nearest(word, choices);
  if (meant !== undefined) return ` Did you mean ${show(meant)}?`;
  if (choices.length === 0 || choices.length > MAX_LISTED) return "";
  return ` Use ${listed(choices.map(show), "or")}.`;
}

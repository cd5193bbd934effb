import { eraseLines } from "./terminal.ts";

const REDRAW_EVERY_MS = 100;
const LOG_EVERY_MS = 5000;
const BAR_WIDTH = 24;

/** Progress on standard error: redrawn in place on a terminal, and a line now and then in a log. */
export class LiveDisplay {
  #shownAtMs = performance.now();
  #lines = 0;

  /** A log gets only the first line. */
  show(text: string): void {
    const { stderr } = process;
    if (performance.now() - this.#shownAtMs < (stderr.isTTY ? REDRAW_EVERY_MS : LOG_EVERY_MS)) return;
    this.#shownAtMs = performance.now();
    if (!stderr.isTTY) {
      stderr.write(`${text.split("\n", 1)}\n`);
      return;
    }
    // A line that wrapped would throw out the count of lines to go back over.
    const lines = text.split("\n").map((line) => line.slice(0, (stderr.columns || 80) - 1));
    this.clear();
    stderr.write(`${lines.join("\n")}\n`);
    this.#lines = lines.length;
  }

  clear(): void {
    if (this.#lines === 0) return;
    eraseLines(this.#lines);
    this.#lines = 0;
  }
}

export function progressBar(share: number): string {
  return `[${"#".repeat(Math.round(Math.min(1, share) * BAR_WIDTH)).padEnd(BAR_WIDTH, "-")}]`;
}

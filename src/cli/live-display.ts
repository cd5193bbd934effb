import { createLogUpdate } from "log-update";
import { printable } from "./printable.ts";
import { unguardedStderr } from "./terminal.ts";

const REDRAW_EVERY_MS = 100;
const LOG_EVERY_MS = 5000;
const BAR_WIDTH = 24;

/** Progress on standard error: redrawn in place on a terminal, and a line now and then in a log. */
export class LiveDisplay {
  #shownAtMs = performance.now();
  readonly #redraw = createLogUpdate(unguardedStderr, { showCursor: true });

  /** A log gets only the first line. */
  show(text: string): void {
    const { stderr } = process;
    if (performance.now() - this.#shownAtMs < (stderr.isTTY ? REDRAW_EVERY_MS : LOG_EVERY_MS)) return;
    this.#shownAtMs = performance.now();
    if (stderr.isTTY) this.#redraw(printable(text));
    else stderr.write(`${text.split("\n", 1)}\n`);
  }

  clear(): void {
    this.#redraw.clear();
  }
}

export function progressBar(share: number): string {
  return `[${"#".repeat(Math.round(Math.min(1, share) * BAR_WIDTH)).padEnd(BAR_WIDTH, "-")}]`;
}

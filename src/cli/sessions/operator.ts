// The operator's end of a host's routes.

import { setTimeout as sleep } from "node:timers/promises";
import { TidehostError } from "../../client/error.ts";
import { FILE_TIMEOUT_MS, request } from "../../client/http.ts";
import { counted } from "../../faults/wording.ts";
import { type Listing, listAnswer } from "../../protocol/bodies.ts";
import { Failure } from "../failure.ts";
import { LiveDisplay, progressBar } from "../live-display.ts";

export interface Operator {
  url: string;
  token: string;
}

/** What a subcommand returns. `ok` decides the exit status, `text` is printed, and any other field is for `--json`. */
export interface Outcome {
  ok: boolean;
  text: string;
}

/** An id from a host becomes a file's name, so it is checked: one with a slash could write outside the backup. */
export const SESSION_ID = /^[0-9a-f]{32}$/;

const RETRY_AFTER_MS = [250, 1000, 2000];
const AT_ONCE = 8;

/** Throws a `Failure` if there is no use in going on, and a `TidehostError` if only this call was refused. */
export async function callAs(
  { url, token }: Operator,
  method: string,
  path: string,
  body?: unknown,
): Promise<unknown> {
  const timeoutMs = path.includes("/backup") ? FILE_TIMEOUT_MS : undefined;
  for (let tries = 0; ; tries++) {
    try {
      return await request(url, path, { method, token, body, timeoutMs });
    } catch (error) {
      const { code, message } = error as TidehostError;
      const waitMs = code === "unreachable" || code === "unavailable" ? RETRY_AFTER_MS[tries] : undefined;
      if (waitMs) await sleep(waitMs);
      else if (code === "unreachable") throw new Failure(`${message} Run this again to go on from here.`);
      else throw code === "unauthorized" ? notTheOperator(url) : error;
    }
  }
}

export async function listAll(operator: Operator): Promise<Listing[]> {
  const display = new LiveDisplay();
  const sessions: Listing[] = [];
  try {
    for (let cursor: string | undefined = ""; cursor !== undefined; ) {
      const page = await readPage(operator, cursor);
      sessions.push(...page.sessions);
      display.show(`Listing: ${sessions.length} sessions so far`);
      cursor = page.cursor;
    }
  } finally {
    display.clear();
  }
  return sessions;
}

async function readPage(
  operator: Operator,
  cursor: string,
): Promise<{ sessions: Listing[]; cursor?: string }> {
  const answer = await callAs(operator, "GET", `v1/sessions?cursor=${encodeURIComponent(cursor)}`).catch(
    (error) => {
      throw error instanceof TidehostError
        ? new Failure(`The sessions could not be listed. ${error.message}`)
        : error;
    },
  );
  const page = listAnswer.safeParse(answer).data;
  if (!page?.sessions.every(({ sessionId }) => SESSION_ID.test(sessionId)) || page.cursor === cursor)
    throw new Failure(`${operator.url} answered, but not as a Tidehost does.`);
  // Anyone may list the public sessions, and a backup of those alone would look whole.
  if (!page.all) throw notTheOperator(operator.url);
  return page;
}

function notTheOperator(url: string): Failure {
  return new Failure(`That is not the ADMIN_TOKEN of ${url}, or the host has none set.`);
}

export async function forEachSession(
  verb: string,
  ids: readonly string[],
  work: (id: string) => Promise<void>,
): Promise<{ sessionId: string; cause: string }[]> {
  return (await forEachId(verb, "session", ids, work)).map(({ id, cause }) => ({ sessionId: id, cause }));
}

/** Works on several at once, and shows how far it is. Returns those that were refused, and why. */
export async function forEachId(
  verb: string,
  kind: "session" | "profile",
  ids: readonly string[],
  work: (id: string) => Promise<void>,
): Promise<{ id: string; cause: string }[]> {
  const display = new LiveDisplay();
  const waiting = ids.toReversed();
  const failed: { id: string; cause: string }[] = [];
  let done = 0;
  async function lane(): Promise<void> {
    for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
      try {
        await work(id);
      } catch (error) {
        if (!(error instanceof TidehostError)) {
          waiting.length = 0;
          throw error;
        }
        failed.push({ id, cause: error.message });
      }
      display.show(`${verb} ${progressBar(++done / ids.length)} ${done} of ${ids.length}`);
    }
  }
  console.error(`${verb} ${counted(ids.length, kind)}.`);
  const lanes = await Promise.allSettled(Array.from({ length: AT_ONCE }, lane));
  display.clear();
  for (const { id, cause } of failed) console.error(`${id}  ${cause}`);
  for (const ended of lanes) if (ended.status === "rejected") throw ended.reason;
  return failed;
}

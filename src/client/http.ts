import { INVITE_BASE_HEADER } from "../protocol/headers.ts";
import { baseOf, inviteUrlAt } from "./address.ts";
import { TidehostError } from "./error.ts";

const TIMEOUT_MS = 10_000;
/** For a request that sends or fetches a file. A replay can be hundreds of megabytes. */
export const FILE_TIMEOUT_MS = 600_000;

/** Sent as `Authorization: Bearer`. A function is asked before each request, so it can renew the token. */
export type Token = string | (() => string | Promise<string>);

interface Request {
  method?: string;
  body?: unknown;
  token?: Token;
  /** For all of the request, and all of its answer. */
  timeoutMs?: number;
  /** Lets it outlive the page. */
  keepalive?: boolean;
}

/** GETs, or POSTs if there is a body. Every failure is a `TidehostError`. */
export async function request<Answer>(url: string, path: string, options: Request = {}): Promise<Answer> {
  const { body, token, keepalive, method = body === undefined ? "GET" : "POST" } = options;
  const base = baseOf(url);
  const headers: Record<string, string> = body === undefined ? {} : { "content-type": "application/json" };
  if (token) headers.authorization = `Bearer ${await textOf(token)}`;
  // React Native has no `AbortSignal.timeout`.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), options.timeoutMs ?? TIMEOUT_MS);
  let response: Response;
  try {
    const init = { method, headers, keepalive, body: JSON.stringify(body), signal: deadline.signal };
    response = await fetch(new URL(path, `${base}/`), init);
  } catch (cause) {
    clearTimeout(timer);
    throw new TidehostError("unreachable", `Could not reach ${base}.`, { cause });
  }
  const answer = await response.json().catch(() => undefined);
  clearTimeout(timer);
  if (typeof answer?.inviteUrl === "string") {
    answer.inviteUrl = inviteUrlAt(base, answer.inviteUrl, response.headers.get(INVITE_BASE_HEADER));
  }
  if (response.ok && (answer || response.status === 204)) return answer;
  throw new TidehostError(
    answer?.error?.code ?? "unreachable",
    answer?.error?.message ?? `${base} answered ${response.status}, and not as a Tidehost does.`,
  );
}

async function textOf(token: Token): Promise<string> {
  try {
    return typeof token === "string" ? token : await token();
  } catch (cause) {
    // Report it as `unreachable`, which a rejoin retries, since renewing a token fails whenever the network is
    // down.
    throw new TidehostError("unreachable", `The token function failed: ${cause}`, { cause });
  }
}

export function sessionPath(sessionId: string): string {
  return `v1/sessions/${encodeURIComponent(sessionId)}`;
}

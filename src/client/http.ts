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
}

/** GETs, or POSTs if there is a body. Every failure is a `TidehostError`. */
export async function request<Answer>(url: string, path: string, options: Request = {}): Promise<Answer> {
  const { body, token, method = body === undefined ? "GET" : "POST" } = options;
  const address = new URL(path, url.endsWith("/") ? url : `${url}/`);
  const headers: Record<string, string> = body === undefined ? {} : { "content-type": "application/json" };
  let response: Response;
  try {
    if (token) headers.authorization = `Bearer ${typeof token === "string" ? token : await token()}`;
    const signal = AbortSignal.timeout(options.timeoutMs ?? TIMEOUT_MS);
    response = await fetch(address, { method, headers, body: JSON.stringify(body), signal });
  } catch (cause) {
    throw new TidehostError("unreachable", `Could not reach ${address.origin}.`, { cause });
  }
  const answer = await response.json().catch(() => undefined);
  if (response.ok && (answer || response.status === 204)) return answer;
  throw new TidehostError(
    answer?.error?.code ?? "unreachable",
    answer?.error?.message ?? `${address.origin} answered ${response.status}, and not as a Tidehost does.`,
  );
}

export function sessionPath(sessionId: string): string {
  return `v1/sessions/${encodeURIComponent(sessionId)}`;
}

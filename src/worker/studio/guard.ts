// The studio writes files and asks for no token, so it answers only to its own page.

import { FROM_NETWORK_HEADER } from "../../protocol/headers.ts";

/** A proxy or a tunnel may write a local name into Host, and one of these then shows that the caller is not. */
const PROXY_HEADERS = [FROM_NETWORK_HEADER, "forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"];
const LOOPBACK = /^(127\.0\.0\.1|\[::1\]|localhost)(:\d+)?$/i;

/** Why a request is turned away, if it is. */
export function objectionTo({ method, headers, url }: Request): string | undefined {
  const host = headers.get("host") ?? "";
  // Any site can point its own name at this machine, and is then of the same origin as what it finds there.
  if (!LOOPBACK.test(host)) return "The studio answers only at 127.0.0.1 and localhost.";
  if (PROXY_HEADERS.some((name) => headers.has(name))) return "The studio does not answer through a proxy.";
  // A link may lead here from anywhere. The page holds nothing, and does nothing unasked.
  if (method === "GET" && /^\/studio\/?$/.test(new URL(url).pathname)) return undefined;
  const origin = headers.get("origin") ?? `http://${host}`;
  const site = headers.get("sec-fetch-site") ?? "none";
  if (origin !== `http://${host}` || (site !== "same-origin" && site !== "none")) {
    return "The studio answers only to its own page.";
  }
  // Against forged requests: no form can send this type, and another origin's script would need a CORS preflight.
  if (method !== "GET" && headers.get("content-type") !== "application/json") {
    return "Send the body as application/json.";
  }
  return undefined;
}

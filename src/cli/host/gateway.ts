// `tidehost dev --host`: the way in from the network. workerd itself stays on loopback, because it also serves the
// studio and Miniflare's own controls, and would take any caller's word that a request is local.

import { once } from "node:events";
import { type ClientRequest, createServer, type IncomingMessage, request } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { type Duplex, pipeline } from "node:stream";
import { FROM_NETWORK_HEADER } from "../../protocol/headers.ts";
import { Failure } from "../failure.ts";

const LOCAL_PATH = /^\/+(studio|cdn-cgi)(\/|$)/i;
/** workerd makes a request's URL from its Host, so a Host that held a path would get round `LOCAL_PATH`. */
const HOST = /^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/i;

interface Gateway {
  /** What another device can open. */
  urls: string[];
}

export function isWildcard(address: string): boolean {
  return /^[0.:]+$/.test(address);
}

/** Listens at an address of this machine, and passes the game's requests and sockets on to a loopback port. */
export async function startGateway(address: string, port: number, toPort: number): Promise<Gateway> {
  const server = createServer({ noDelay: true }, (asked, answer) => {
    const refuse = (status: number, code: string, message: string): void => {
      if (answer.headersSent) answer.destroy();
      else
        answer
          .writeHead(status, { "content-type": "application/json" })
          .end(JSON.stringify({ error: { code, message } }));
    };
    const onward = passOn(asked, toPort);
    if (!onward) return refuse(403, "unauthorized", "Only the game is served to the network.");
    onward.on("error", () => refuse(503, "unavailable", "The host is reloading. Try again in a moment."));
    onward.on("response", (response) =>
      relay(response, answer.writeHead(response.statusCode ?? 502, response.headers)),
    );
    answer.on("close", () => onward.destroy());
    asked.pipe(onward);
  });
  server.on("upgrade", (asked, client, head) => {
    const { upgrade, ...headers } = asked.headers;
    if (upgrade?.toLowerCase() === "websocket") return tunnel(passOn(asked, toPort), client, head);
    // Some clients offer HTTP/2 with an ordinary request. To decline, the server reads it again without the offer.
    const plain = headOf(`${asked.method} ${asked.url} HTTP/1.1`, { ...headers, connection: "close" });
    client.unshift(Buffer.concat([Buffer.from(plain, "latin1"), head]));
    server.emit("connection", client);
  });
  await once(server.listen(port, address), "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRNOTAVAIL" && error.code !== "EAFNOSUPPORT") throw error;
    const choices = [...networkAddresses(), "0.0.0.0 for all"].join(", or ");
    throw new Failure(`--host ${address} is not an address of this machine. Give ${choices}.`);
  });
  const bound = (server.address() as AddressInfo).port;
  const addresses = isWildcard(address) ? networkAddresses() : [address];
  return {
    urls: addresses.map((each) => `http://${isIPv6(each) ? `[${each}]` : each}:${bound}`),
  };
}

/** Starts the same request to the host, marked as the network's. Nothing if it may not be made from there. */
function passOn(
  { method, url = "", headers, socket }: IncomingMessage,
  port: number,
): ClientRequest | undefined {
  const whole = `http://${headers.host}${url}`;
  if (!HOST.test(headers.host ?? "") || !url.startsWith("/") || !URL.canParse(whole)) return undefined;
  const { pathname, search } = new URL(whole);
  if (LOCAL_PATH.test(pathname)) return undefined;
  // Miniflare takes orders from headers of its own, such as which worker a request goes to.
  const kept = Object.entries(headers).filter(([name]) => !name.startsWith("mf-"));
  return request({
    host: "127.0.0.1",
    port,
    method,
    path: pathname + search,
    // No keep-alive: a reload restarts workerd, which would leave a pooled connection dead.
    agent: false,
    headers: {
      ...Object.fromEntries(kept),
      // The worker's rate limits tell callers apart by this header, which Cloudflare would set.
      "cf-connecting-ip": socket.remoteAddress ?? "",
      [FROM_NETWORK_HEADER]: "1",
    },
  });
}

/** The client's bytes pass only once the host has agreed to a WebSocket. Before that they could be a request. */
function tunnel(onward: ClientRequest | undefined, client: Duplex, head: Buffer): void {
  // A client that vanishes is ordinary, and its close tidies up.
  client.on("error", () => client.destroy());
  if (!onward) return void client.end("HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n");
  client.on("close", () => onward.destroy());
  onward.on("error", () => client.destroy());
  onward.on("response", (refusal) => {
    // Node has taken the body out of its chunks, so the close is what ends it.
    const { "transfer-encoding": _chunked, ...headers } = refusal.headers;
    client.write(headOf(statusLine(refusal), { ...headers, connection: "close" }));
    relay(refusal, client);
  });
  onward.on("upgrade", (response, host, hostsHead) => {
    host.setNoDelay(true);
    client.write(headOf(statusLine(response), response.headers));
    client.write(hostsHead);
    host.write(head);
    relay(host, client);
    relay(client, host);
  });
  onward.end();
}

function statusLine({ statusCode, statusMessage }: IncomingMessage): string {
  return `HTTP/1.1 ${statusCode} ${statusMessage}`;
}

function headOf(firstLine: string, headers: IncomingMessage["headers"]): string {
  const lines = Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().map((value) => `${name}: ${value}`),
  );
  return [firstLine, ...lines, "", ""].join("\r\n");
}

/** If either end fails, both are closed, which is how the other end learns of it. */
function relay(from: NodeJS.ReadableStream, to: NodeJS.WritableStream): void {
  pipeline(from, to, () => {});
}

function networkAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  return all.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
}

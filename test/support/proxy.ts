import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";

let pem;

/** A key and a self-signed certificate for 127.0.0.1, in one text. */
export function certificate() {
  const args =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=test -addext";
  pem ??= execFileSync("openssl", [...args.split(" "), "subjectAltName=IP:127.0.0.1"], { stdio: "pipe" });
  return pem.toString();
}

/**
 * A reverse proxy on loopback, which strips `prefix` and rewrites Host. It sends the X-Forwarded headers only if
 * it `tells`, and leaves the header `hides` out of its answers. While `takesSockets` is false it refuses upgrades.
 */
export async function startProxy(port, { prefix = "", https = false, tells = false, hides = "" } = {}) {
  const scheme = https ? "https" : "http";
  const sockets = new Set();
  const onward = ({ url, headers }) => ({
    path: url.startsWith(`${prefix}/`) ? url.slice(prefix.length) : "/outside-the-prefix",
    headers: {
      ...headers,
      ...(tells && {
        "x-forwarded-proto": scheme,
        "x-forwarded-host": headers.host,
        "x-forwarded-prefix": prefix,
      }),
      host: `127.0.0.1:${port}`,
    },
  });
  const server = https ? createSecureServer({ key: certificate(), cert: certificate() }) : createServer();
  server.on("request", (asked, answer) => {
    const options = { host: "127.0.0.1", port, method: asked.method, agent: false, ...onward(asked) };
    const upstream = request(options, (response) => {
      delete response.headers[hides];
      response.pipe(answer.writeHead(response.statusCode, response.headers));
    });
    asked.pipe(upstream.on("error", () => answer.destroy()));
  });
  server.on("upgrade", (asked, socket) => {
    if (!proxy.takesSockets) return socket.destroy();
    const { path, headers } = onward(asked);
    const upstream = connect(port, "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.pipe(upstream).pipe(socket);
    for (const each of [socket, upstream]) sockets.add(each.on("error", () => each.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = {
    url: `${scheme}://127.0.0.1:${server.address().port}${prefix}`,
    takesSockets: true,
    dropSockets() {
      for (const socket of sockets) socket.destroy();
    },
    stop() {
      proxy.dropSockets();
      server.close().closeAllConnections();
    },
  };
  return proxy;
}

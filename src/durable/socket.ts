import { NORMAL_CLOSE, SUBPROTOCOLS, type WireFormat } from "../protocol/codes.ts";
import type { Socket } from "../session/ports.ts";
import type { SocketListener } from "../session/room.ts";

const ABNORMAL_CLOSE = 1006;

/**
 * Answers an upgrade, and hands the socket to `seat`. It does not use the hibernation API: an object with
 * a player in it is always ticking, and a socket must not outlive the run that it was seated in.
 */
export function upgrade(
  request: Request,
  seat: (socket: Socket, format: WireFormat) => SocketListener | undefined,
): Response {
  const offered = request.headers.get("sec-websocket-protocol")?.split(",") ?? [];
  const known: string[] = Object.values(SUBPROTOCOLS);
  const chosen = offered.map((name) => name.trim()).find((name) => known.includes(name));
  const { 0: client, 1: server } = new WebSocketPair();
  server.binaryType = "arraybuffer";
  server.accept();
  const socket: Socket = {
    send: (data) => unlessGone(server, () => server.send(data)),
    close: (code, reason) => unlessGone(server, () => server.close(code, reason)),
  };
  const format = chosen === SUBPROTOCOLS.binary ? "binary" : "json";
  const listener = seat(socket, format);
  server.addEventListener("message", ({ data }) => {
    listener?.message(typeof data === "string" ? data : new Uint8Array(data));
  });
  server.addEventListener("error", () => listener?.closed(ABNORMAL_CLOSE));
  server.addEventListener("close", ({ code }) => {
    listener?.closed(code);
    // The client's close hangs until we close too. Its code is not echoed, since sending 1005 throws.
    socket.close(NORMAL_CLOSE, "");
  });
  const headers = new Headers(chosen ? { "sec-websocket-protocol": chosen } : {});
  // Browsers ask for permessage-deflate, which makes a small frame larger. The runtime takes an empty header
  // for a missing one and agrees to it. Given a list without it, the runtime sends the client no such header.
  if (format === "binary") headers.set("sec-websocket-extensions", "none");
  return new Response(null, { status: 101, webSocket: client, headers });
}

/**
 * A socket that has gone throws when it is used, and its close event is already on the way. Any other failure is
 * logged and not thrown, so that one client's socket cannot fail the tick for everyone.
 */
function unlessGone(socket: WebSocket, use: () => void): void {
  try {
    use();
  } catch (error) {
    if (socket.readyState !== WebSocket.OPEN) return;
    console.error(JSON.stringify({ level: "error", event: "socketFailed", error: String(error) }));
  }
}

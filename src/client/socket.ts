import { encodeMove } from "../protocol/binary-move.ts";
import type { ClientMessage } from "../protocol/client-messages.ts";
import { SUBPROTOCOLS, type WireFormat } from "../protocol/codes.ts";
import { decodeFrame } from "../protocol/frame.ts";
import type { HostMessage } from "../protocol/host-messages.ts";
import { emptyReplica, eventOf, type Replica, type Schema, viewOf } from "../protocol/replica.ts";
import { callListener } from "./listeners.ts";

/** One WebSocket, whose messages look the same in either wire format. */
export interface HostSocket {
  send(message: ClientMessage): void;
  /** No handler is called after this. */
  close(code: number): void;
}

/** A message as it crosses the socket. `data` is what is on the wire. */
export type Traffic = { data: string | ArrayBuffer | Uint8Array } & (
  | { direction: "sent"; message: ClientMessage }
  | { direction: "received"; message: HostMessage }
);

interface SocketHandlers {
  traffic?(traffic: Traffic): void;
  message(message: HostMessage): void;
  /** `cause` is what was thrown, if a message that could not be read is why. */
  closed(code: number, cause?: unknown): void;
}

/** Any code but a normal close tells the host to keep the seat. */
export const WILL_RETURN = 4900;

export async function openSocket(
  url: string,
  format: WireFormat,
  handlers: SocketHandlers,
): Promise<HostSocket> {
  const socket = globalThis.WebSocket
    ? new WebSocket(url, SUBPROTOCOLS[format])
    : await nodeSocket(url, SUBPROTOCOLS[format]);
  const decode = decoder();
  const close = (code: number): void => {
    socket.onmessage = null;
    socket.onclose = null;
    socket.close(code);
  };
  socket.binaryType = "arraybuffer";
  // A close follows every error, and says all that there is to know.
  socket.onerror = () => {};
  socket.onclose = ({ code }) => handlers.closed(code);
  socket.onmessage = ({ data }) => {
    try {
      const message = decode(data);
      callListener(handlers.traffic, { direction: "received", message, data });
      // The traffic listener may have called `leave`, which clears `onmessage`, and no handler may run after
      // that.
      if (socket.onmessage) handlers.message(message);
    } catch (cause) {
      // Each frame is a delta on the last, so after one that cannot be read only a reconnect, with its full
      // frame, will do.
      close(WILL_RETURN);
      handlers.closed(WILL_RETURN, cause);
    }
  };
  return {
    close,
    send(message) {
      if (socket.readyState !== socket.OPEN) return;
      const data =
        format === "binary" && message.type === "move" ? encodeMove(message) : JSON.stringify(message);
      socket.send(data);
      callListener(handlers.traffic, { direction: "sent", message, data });
    },
  };
}

/** Node 20 has no WebSocket of its own. */
async function nodeSocket(url: string, protocol: string): Promise<WebSocket> {
  const ws = await import("ws");
  // No compression: `ws` inflates frames on another thread, one at a time, which falls behind on a busy
  // machine.
  return new ws.WebSocket(url, protocol, { perMessageDeflate: false }) as unknown as WebSocket;
}

function decoder(): (data: string | ArrayBuffer) => HostMessage {
  let binary: { schema: Schema; replica: Replica } | undefined;
  return (data) => {
    if (typeof data === "string") {
      const message: HostMessage = JSON.parse(data);
      if (message.type === "welcome" && message.schema) {
        binary = { schema: message.schema, replica: emptyReplica(message.schema) };
      }
      return message;
    }
    if (!binary) throw new Error("A frame came before its schema.");
    const { schema, replica } = binary;
    const events = decodeFrame(schema, replica, new Uint8Array(data)).map((event) =>
      eventOf(schema, replica.tick, event),
    );
    return { type: "state", ...viewOf(schema, replica), events };
  };
}

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Conditions, newLine } from "../../scenario/network.ts";

export interface SlowProxy {
  port: number;
  stop(): void;
}

/** Passes loopback TCP on to another loopback port, through the network simulator. */
export async function startSlowProxy(
  port: number,
  toPort: number,
  conditions: Conditions,
): Promise<SlowProxy> {
  const sockets = new Set<Socket>();
  let count = 0;
  const server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    const host = connect({ host: "127.0.0.1", port: toPort, noDelay: true, allowHalfOpen: true });
    for (const [from, to] of [
      [client, host],
      [host, client],
    ] as const) {
      sockets.add(from.on("close", () => sockets.delete(from)));
      relay(from, to, newLine(conditions, `${count++}`));
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

function relay(from: Socket, to: Socket, arrivalMs: (sentMs: number) => number): void {
  let queue = Promise.resolve();
  const later = (deliver: () => void): void => {
    const atMs = arrivalMs(performance.now());
    queue = queue.then(async () => {
      if (atMs > performance.now()) await sleep(atMs - performance.now());
      deliver();
    });
  };
  from.on("data", (bytes) => later(() => to.write(bytes)));
  from.on("end", () => later(() => to.end()));
  from.on("error", () => later(() => to.destroy()));
}

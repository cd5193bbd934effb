// A client that sends its messages every 10 ms, and joins again whenever it is closed. It has a thread of
// its own, or its sending would slow the honest clients' reading, and the test would measure that.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { WebSocket } from "ws";

const { joinUrl, body, messages } = workerData;
for (;;) {
  const { url } = await (await fetch(joinUrl, { method: "POST", body: JSON.stringify(body) })).json();
  // Compressing would slow the flood to a trickle.
  const socket = new WebSocket(url, { perMessageDeflate: false }).on("error", () => {});
  await once(socket, "open");
  for (; socket.readyState === socket.OPEN; await sleep(10)) {
    for (const message of messages) socket.send(message);
  }
  socket.terminate();
}

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A loopback TCP relay in front of the test server, which a test can hold still or pull out. */
export async function layCable(toPort) {
  const ends = new Set();
  let isPulled = false;
  const server = createServer({ noDelay: true }, (client) => {
    if (isPulled) return client.destroy();
    const host = connect({ host: "127.0.0.1", port: toPort, noDelay: true });
    for (const [from, to] of [
      [client, host],
      [host, client],
    ]) {
      ends.add(from);
      from.on("data", (bytes) => to.write(bytes));
      from.on("error", () => {});
      from.on("close", () => ends.delete(from) && to.end());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cable = {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The connections that exist carry nothing, and still look open. New ones work. Returns the undoing. */
    hold() {
      const held = [...ends].map((end) => end.pause());
      return () => held.map((end) => end.resume());
    },
    /** Breaks every connection, and each new one. Returns the undoing. */
    pull() {
      isPulled = true;
      for (const end of ends) end.destroy();
      return () => {
        isPulled = false;
      };
    },
    stop() {
      cable.pull();
      server.close();
    },
  };
  return cable;
}

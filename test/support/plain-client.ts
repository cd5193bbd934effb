import { once } from "node:events";
import { WebSocket } from "ws";
import { until } from "./until.ts";

/** A JSON client with no SDK in it. It keeps all that it hears, and acks unless `acks` is turned off. */
export async function connect(url, protocols = [], options = {}) {
  const socket = new WebSocket(url, protocols, { perMessageDeflate: false, ...options });
  const client = {
    socket,
    heard: [],
    acks: true,
    closed: new Promise((resolve) => socket.on("close", resolve)),
    all: (type) => client.heard.filter((message) => message.type === type),
    last: (type) => client.heard.findLast((message) => message.type === type),
    me: () => client.last("state")?.players.find(({ id }) => id === client.last("welcome").you),
    events: (name) =>
      client.all("state").flatMap((state) => state.events.filter(({ event }) => event === name)),
    send: (message) => socket.send(typeof message === "string" ? message : JSON.stringify(message)),
    /** Resolves once the host has run a tick on all that was sent before. */
    async settled() {
      const sent = Math.random();
      client.send({ type: "ping", sent });
      const { tick } = await until(() => client.all("pong").find((pong) => pong.sent === sent));
      await until(() => client.last("state")?.tick > tick);
    },
    async leave() {
      socket.close(1000);
      await client.closed;
    },
  };
  let ackedTick = 0;
  socket.on("message", (data, isBinary) => {
    const message = isBinary ? { type: "frame", bytes: data } : JSON.parse(data);
    client.heard.push(message);
    const isDue = message.type === "state" ? message.tick - ackedTick >= 25 : message.code === "paused";
    if (!client.acks || !isDue) return;
    ackedTick = client.last("state")?.tick;
    client.send({ type: "ack", tick: ackedTick });
  });
  await once(socket, "open");
  return client;
}

/** Joins, and waits for the first state. */
export async function enter(server, sessionId, fields = {}) {
  const { body } = await server.approve(sessionId, fields);
  if (!body.url) throw new Error(body.error.message);
  const client = await connect(body.url);
  await until(() => client.me());
  return client;
}

// The control for memory: it answers the calls that bench/work/churn.ts makes, with an object that has SQLite,
// sockets, a timer and an alarm. It imports none of our code, so whatever grows under it is workerd's own.

import { DurableObject } from "cloudflare:workers";

const PLAYER = { x: 0, y: 0, epoch: 0, dock: null };

export class Session extends DurableObject {
  readonly #sockets = new Set<WebSocket>();

  async create(): Promise<void> {
    this.ctx.storage.sql.exec("CREATE TABLE players (id INTEGER PRIMARY KEY)");
    await this.ctx.storage.setAlarm(Date.now() + 10_000);
  }

  admit(): void {
    this.ctx.storage.sql.exec("INSERT INTO players DEFAULT VALUES");
  }

  async erase(): Promise<void> {
    for (const socket of this.#sockets) this.#hangUp(socket);
    await this.ctx.storage.deleteAlarm();
    await this.ctx.storage.deleteAll();
  }

  override fetch(): Response {
    const { 0: client, 1: server } = new WebSocketPair();
    server.accept();
    server.addEventListener("close", () => this.#hangUp(server));
    server.addEventListener("error", () => this.#sockets.delete(server));
    if (this.#sockets.add(server).size === 1) void this.#tick();
    return new Response(null, { status: 101, webSocket: client });
  }

  /** It is enough that the alarm is set, runs and is deleted. */
  override alarm(): void {}

  async #tick(): Promise<void> {
    await this.ctx.storage.setAlarm(Date.now());
    for (let tick = 1; this.#sockets.size > 0; tick++) {
      const state = JSON.stringify({ type: "state", tick, players: [PLAYER, PLAYER] });
      for (const socket of this.#sockets) socket.send(state);
      await scheduler.wait(20);
    }
  }

  #hangUp(socket: WebSocket): void {
    if (this.#sockets.delete(socket)) socket.close(1000);
  }
}

/** The benchmark binds this name too. */
export class SessionIndex extends DurableObject {}

export default {
  async fetch(request: Request, env: { SESSIONS: DurableObjectNamespace<Session> }): Promise<Response> {
    const [, , , sessionId = crypto.randomUUID(), action] = new URL(request.url).pathname.split("/");
    const session = env.SESSIONS.getByName(sessionId);
    if (action === "socket") {
      const { webSocket } = await session.fetch(request);
      const protocol = request.headers.get("sec-websocket-protocol");
      const headers: HeadersInit = protocol ? { "sec-websocket-protocol": protocol } : {};
      return new Response(null, { status: 101, webSocket, headers });
    }
    await request.text();
    if (request.method === "DELETE") {
      await session.erase();
      return new Response(null, { status: 204 });
    }
    if (action === "join") {
      await session.admit();
      return Response.json({ url: new URL("socket", request.url.replace("http", "ws")).href });
    }
    await session.create();
    return Response.json({ sessionId });
  },
};

import { setImmediate as promisesSettle } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { join } from "../../src/client/index.ts";
import { SUBPROTOCOLS } from "../../src/protocol/codes.ts";
import { newLine } from "../../src/scenario/network.ts";
import { randomFrom } from "../../src/sim/math/random.ts";
import { Rig, visitor } from "../faults/rig/rig.ts";

/**
 * The real SDK and a real session, on one fake clock and a simulated network, until the test ends. A seed
 * repeats a run to the millisecond, however busy the machine is.
 *
 * @example
 * const stage = onFakeClock({ network: { roundTripMs: 140 } });
 * const game = await stage.join("Ada");
 * await stage.until(() => game.rttMs > 0);
 */
export function onFakeClock({ network = { roundTripMs: 0 }, ...options } = {}) {
  const rig = new Rig(options);
  const sockets = [];
  /** What each ticket vouches for. A ticket is its place here. */
  const passes = [];
  const stage = {
    /** While this is false, the host's address does not answer. */
    isReachable: true,
    /** Each request to join: who made it, and when. */
    knocks: [],
    rig,
    /** How long the network holds up a `content`, `join` or `leave` request, its `answer`, a `socket` or a `close`. */
    delayMs: (_what) => 0,

    /** Starts to join, and lets no time pass. Here a name stands for a key, and a dot in it begins a new name. */
    begin: (name, options = {}) => join({ url: "http://127.0.0.1", sessionId: "rig", name, ...options }),

    join: (name, options = {}) => stage.finish(stage.begin(name, options)),

    /** Lets time pass until a promise has settled. */
    async finish(promise) {
      let isSettled = false;
      await Promise.all([promise.finally(() => (isSettled = true)), stage.until(() => isSettled)]);
      return promise;
    },

    async pass(ms) {
      for (let left = ms; left > 0; left--) {
        vi.advanceTimersByTime(1);
        await rig.time.pass(1);
        await promisesSettle();
      }
    },

    /** Asks on each millisecond, and returns the first answer that is truthy. */
    async until(condition, mostMs = 30_000) {
      for (let left = mostMs; left > 0; left--) {
        const value = condition();
        if (value) return value;
        await stage.pass(1);
      }
      throw new Error(`This never came true: ${condition}`);
    },

    /** Breaks every socket, as a deploy does. */
    dropAll() {
      for (const socket of sockets.splice(0)) socket.drop();
    },

    /** Every socket goes dead, and neither end is told. */
    muteAll() {
      for (const socket of sockets.splice(0)) socket.isMute = true;
    },
  };

  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"] });
  vi.spyOn(Math, "random").mockImplementation(randomFrom(rig.seed, "client"));
  const routes = {
    content: () => rig.rules.content,
    join({ name, dataHash, joinId }) {
      const pass = { ...visitor(name.split(".")[0]), name, dataHash, joinId };
      rig.session.entrance.admit(pass, undefined);
      return { url: `ws://127.0.0.1/v1/sessions/rig/socket?ticket=${passes.push(pass) - 1}` };
    },
    leave: ({ ticket }) => rig.session.entrance.leave(passes[ticket]) ?? {},
  };
  async function heldUp(what) {
    const ms = stage.delayMs(what);
    if (ms > 0) await new Promise((resolve) => rig.time.after(ms, resolve));
  }
  vi.stubGlobal("fetch", async (address, { body }) => {
    const route = String(address).split("/").pop();
    const fields = JSON.parse(body ?? "{}");
    if (route === "join") stage.knocks.push({ name: fields.name, atMs: performance.now() });
    if (!stage.isReachable) throw new TypeError("fetch failed");
    await heldUp(route);
    const answer = JSON.stringify(routes[route](fields));
    await heldUp("answer");
    return { ok: true, json: async () => JSON.parse(answer) };
  });
  vi.stubGlobal(
    "WebSocket",
    class extends SimulatedSocket {
      constructor(url, protocol) {
        const pass = passes[new URL(url).searchParams.get("ticket")];
        super(stage, network, `${rig.seed} ${stage.knocks.length}`, pass, protocol);
        sockets.push(this);
      }
    },
  );
  onTestFinished(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
  });
  return stage;
}

/** As much of a WebSocket as the SDK uses, with the rig's session at its other end. */
class SimulatedSocket {
  OPEN = 1;
  readyState = 1;
  isMute = false;
  #stage;
  #up;
  #host;

  constructor(stage, network, seed, pass, protocol) {
    const { time, session } = stage.rig;
    const opensAtMs = time.steadyMs + stage.delayMs("socket");
    const carrier = (way) => {
      const arrivalMs = newLine(network, `${seed} ${way}`);
      return (arrive) =>
        time.at(Math.round(arrivalMs(Math.max(opensAtMs, time.steadyMs))), () => this.isMute || arrive());
    };
    const down = carrier("down");
    const hostsEnd = {
      send: (data) => down(() => this.readyState === this.OPEN && this.onmessage?.({ data })),
      close: (code) => down(() => this.#closed(code)),
    };
    const format = protocol === SUBPROTOCOLS.binary ? "binary" : "json";
    this.#stage = stage;
    this.#up = carrier("up");
    this.#up(() => {
      this.#host = session.entrance.connect(pass, hostsEnd, { format, dataHash: pass.dataHash });
    });
  }

  send(data) {
    this.#up(() => this.#host?.message(data));
  }

  close(code) {
    // A socket that has yet to open is simply cut, and its code is lost.
    const heard = this.#host ? code : 1006;
    const arrive = () => this.#host?.closed(heard);
    const delayMs = this.#stage.delayMs("close");
    this.#up(() => (delayMs > 0 ? this.#stage.rig.time.after(delayMs, arrive) : arrive()));
    this.#closed(code);
  }

  drop() {
    this.#host?.closed(1006);
    this.#closed(1006);
  }

  #closed(code) {
    if (this.readyState !== this.OPEN) return;
    this.readyState = 3;
    this.onclose?.({ code });
  }
}

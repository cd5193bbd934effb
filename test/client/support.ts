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
  const stage = {
    /** While this is false, the host's address does not answer. */
    isReachable: true,
    /** Each request to join: who made it, and when. */
    knocks: [],

    async join(name) {
      let game;
      const joining = join({ url: "http://127.0.0.1", sessionId: "rig", name }).then((joined) => {
        game = joined;
      });
      await Promise.all([joining, stage.until(() => game)]);
      return game;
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
  };

  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"] });
  vi.spyOn(Math, "random").mockImplementation(randomFrom(rig.seed, "client"));
  vi.stubGlobal("fetch", async ({ pathname }, { body }) => {
    const { name, dataHash } = JSON.parse(body ?? "{}");
    if (name) stage.knocks.push({ name, atMs: performance.now() });
    if (!stage.isReachable) throw new TypeError("fetch failed");
    if (name) rig.session.admit(visitor(name), undefined);
    const answer =
      pathname === "/v1/content" ? rig.rules.content : { url: `ws://127.0.0.1/${name}?${dataHash}` };
    return { ok: true, json: async () => JSON.parse(JSON.stringify(answer)) };
  });
  vi.stubGlobal(
    "WebSocket",
    class extends SimulatedSocket {
      constructor(url, protocol) {
        super(rig, network, `${rig.seed} ${stage.knocks.length}`, url, protocol);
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
  #up;
  #host;

  constructor({ time, session }, network, seed, url, protocol) {
    const carrier = (way) => {
      const arrivalMs = newLine(network, `${seed} ${way}`);
      return (arrive) => time.at(Math.round(arrivalMs(time.steadyMs)), arrive);
    };
    const down = carrier("down");
    const hostsEnd = {
      send: (data) => down(() => this.readyState === this.OPEN && this.onmessage?.({ data })),
      close: (code) => down(() => this.#closed(code)),
    };
    const format = protocol === SUBPROTOCOLS.binary ? "binary" : "json";
    this.#up = carrier("up");
    this.#up(() => {
      const { pathname, search } = new URL(url);
      this.#host = session.connect(visitor(pathname.slice(1)), hostsEnd, {
        format,
        dataHash: search.slice(1),
      });
    });
  }

  send(data) {
    this.#up(() => this.#host?.message(data));
  }

  close(code) {
    this.#up(() => this.#host?.closed(code));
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

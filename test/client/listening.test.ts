import { expect, test, vi } from "vitest";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { arenaRules } from "../faults/arena.ts";
import { onFakeClock } from "./support.ts";

const greeter = defineGame({ state: z.object({}) });
greeter.on("joined", (world, { player }) => {
  world.player(player).give("driftwood");
  world.tell("door.greeted", { player, say: "Åsa 潮 🌊 100%" });
});
const rules = { ...arenaRules, game: gameRulesOf(greeter, "") };

test.each(["binary", "json"])(
  "in %s, a listener that is added after the join hears its start",
  async (format) => {
    const stage = onFakeClock({ rules });
    // The first starts the run, and the second comes into it.
    for (const name of ["Ada", "Bo"]) {
      const heard = [];
      const throughWrappers = async () => await (async () => await stage.begin(name, { format }))();
      const game = await stage.finish(
        throughWrappers().then((joined) => {
          for (const kind of ["bag", "view", "door.greeted", "event", "status", "content", "error"])
            joined.on(kind, (value) => heard.push([kind, value]));
          return joined;
        }),
      );
      await stage.pass(5);
      const greeting = { player: game.playerId, say: "Åsa 潮 🌊 100%" };
      expect([...new Set(heard.map(([kind]) => kind))].sort()).toEqual([
        "bag",
        "door.greeted",
        "event",
        "view",
      ]);
      expect(heard.filter(([kind]) => kind === "door.greeted")).toMatchObject([["door.greeted", greeting]]);
      expect(heard[0][1].slots[0]).toMatchObject({ item: "driftwood" });
    }
  },
);

test("whoever leaves straight after the join hears that at once, and nothing more", async () => {
  const stage = onFakeClock({ rules });
  const heard = [];
  await stage.finish(
    stage.begin("Ada").then((game) => {
      for (const kind of ["view", "event", "status"]) game.on(kind, (value) => heard.push(value));
      game.leave();
      expect(heard).toEqual(["closed"]);
    }),
  );
  await stage.pass(50);
  expect(heard).toEqual(["closed"]);
});

test("what onTraffic throws is reported as uncaught, and costs neither a message nor the connection", async () => {
  const stage = onFakeClock();
  const uncaught = new Set();
  vi.stubGlobal("queueMicrotask", (task) => {
    try {
      task();
    } catch ({ message }) {
      uncaught.add(message);
    }
  });
  const game = await stage.join("Ada", {
    onTraffic({ direction }) {
      throw new Error(direction);
    },
  });
  const { x } = game.me;
  game.walk({ x: 1, y: 0 });
  await stage.until(() => game.view.players[0].x > x);
  expect([[...uncaught], stage.knocks.length]).toEqual([["received", "sent"], 1]);
});

test("a message that cannot be read is told as an error, and the game rejoins", async () => {
  const stage = onFakeClock();
  const game = await stage.join("Ada");
  const errors = [];
  game.on("error", (error) => errors.push(error));
  for (const { socket } of stage.rig.session.room.run.replicator.connections.values()) socket.send("{");
  await stage.until(() => stage.knocks.length === 2 && game.status === "connected");
  expect(errors).toMatchObject([{ code: "unavailable", cause: expect.any(SyntaxError) }]);
});

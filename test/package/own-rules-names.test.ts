import { afterEach, describe, expect, test } from "vitest";
import { z } from "../../src/sim/script/index.ts";
import { INHERITED, worldWith } from "./own-rules-support.ts";

const builtIns = () =>
  [Object.prototype, Array.prototype, ...INHERITED.map((name) => ({})[name])].map((object) =>
    Object.entries(Object.getOwnPropertyDescriptors(object)),
  );
const pristine = builtIns();
afterEach(() => expect(builtIns()).toEqual(pristine));

const score = z.object({ kills: z.int() });
const scores = z.record(z.string(), score);
const withScores = (schema) => z.object({ scores: schema.default({}) });
const anything = z.looseObject({});

function kill(table, name) {
  table[name] ??= { kills: 0 };
  table[name].kills++;
}
const inScores = (state, name) => kill(state.scores, name);

describe("a player's name is a key like any other", () => {
  test.each([
    ["in a record", withScores(scores), inScores],
    ["at the top of the state", scores, kill],
    ["under a catchall", z.object({}).catchall(score), kill],
    ["under z.unknown()", withScores(z.unknown()), inScores],
    ["under z.json()", withScores(z.json()), inScores],
    ["in a union", withScores(z.union([z.int(), scores])), inScores],
    ["in an intersection", withScores(scores.and(z.record(z.string(), anything))), inScores],
    ["behind z.preprocess", z.preprocess((old) => ({ ...old }), withScores(scores)), inScores],
    ["under a schema for the keys", withScores(z.record(z.string().regex(/^\w+$/), score)), inScores],
    [
      "to a refinement",
      withScores(scores).refine(({ scores }) => Object.keys(scores).every((key) => /^\w+$/.test(key))),
      inScores,
    ],
    [
      "in an object that the handler has just added",
      anything,
      // biome-ignore lint/suspicious/noAssignInExpressions: A game may do this.
      (state, name) => kill((state.lands ??= {}), name),
    ],
    [
      "in one that replaces another",
      z.object({ round: z.object({ scores }).default({ scores: {} }) }),
      (state, name) => {
        state.round.scores = {};
        kill(state.round.scores, name);
      },
    ],
    [
      "deep in one that it has pushed",
      z.object({ rounds: z.array(z.object({ scores })).default([]) }),
      (state, name) => {
        state.rounds.push({ scores: {} });
        for (const round of state.rounds) kill(round.scores, name);
      },
    ],
    [
      "in a count",
      z.record(z.string(), z.int()),
      (state, name) => {
        state[name] = name in state ? state[name] + 1 : 1;
      },
    ],
  ])("%s", (_where, schema, handle) => {
    function playedAs(name) {
      const first = worldWith(schema);
      const causes = [first.turn((state) => handle(state, name)), first.turn((state) => handle(state, name))];
      const restarted = worldWith(schema, JSON.parse(first.json()));
      causes.push(restarted.turn((state) => handle(state, name)));
      expect(causes).toEqual([undefined, undefined, undefined]);
      return restarted.json();
    }
    const usual = playedAs("Ada");
    expect(usual).toContain('"Ada"');
    for (const name of INHERITED) expect(playedAs(name)).toBe(usual.replaceAll("Ada", name));
  });
});

test('the schema judges what is under "__proto__", and the error names it', () => {
  const { turn, record } = worldWith(withScores(scores));
  const name = "__proto__";
  const cause = turn((state) => {
    state.scores[name] = { kills: "many" };
  });
  expect(cause).toContain('state.scores.__proto__.kills is "many"');
  expect(record.game).toBeUndefined();
});

test('no other text can pass for "__proto__"', () => {
  const names = ["\0__proto__", "__proto__", "\0\0__proto__", "__proto__\0"];
  const { turn, record } = worldWith(scores);
  for (const name of [...names, ...names]) turn((state) => kill(state, name));
  expect(Object.entries(record.game)).toEqual(names.map((name) => [name, { kills: 2 }]));
});

test("a command's fields keep every key, and inherit none", () => {
  const { turn, json } = worldWith(anything, undefined, z.object({ votes: z.record(z.string(), z.int()) }));
  const count = (state, { votes }) => {
    state.votes = ["__proto__", "constructor"].map((name) => votes[name] ?? 0);
  };
  turn(count, JSON.parse('{"votes":{"__proto__":3}}'));
  expect(json()).toBe('{"votes":[3,0]}');
});

test("text that indexes a list finds no prototype", () => {
  const { turn, json } = worldWith(anything, { list: [] });
  turn((state) => {
    state.found = ["__proto__", "constructor"].map((text) => typeof state.list[text]);
  });
  expect(json()).toBe('{"list":[],"found":["undefined","undefined"]}');
});

describe("a handler that calls state.hasOwnProperty()", () => {
  const enter = (name) => (state) => {
    // biome-ignore lint/suspicious/noPrototypeBuiltins: A game may do this.
    if (!state.hasOwnProperty(name)) state[name] = { kills: 0 };
    state[name].kills++;
  };

  test("takes effect once, whatever the other names", () => {
    const { turn, json } = worldWith(scores);
    for (const name of ["Ada", "__proto__", "Ada", "__proto__"]) turn(enter(name));
    expect(json()).toBe('{"Ada":{"kills":2},"__proto__":{"kills":2}}');
  });

  test("fails for a player of that name, rather than lose the method for everyone", () => {
    const { turn, record } = worldWith(scores);
    expect(turn(enter("hasOwnProperty"))).toContain("Use Object.hasOwn");
    expect(record.game).toBeUndefined();
  });
});

test.each([
  ["__proto__", "kills"],
  ["__proto__", "toString"],
  ["__proto__", "get"],
  ["constructor", "keys"],
  ["valueOf", "kills"],
])("a write to {}[%j][%j], outside the state, is undone and fails its handler", (name, key) => {
  const { turn, record } = worldWith(anything);
  const cause = turn((state) => {
    state.ran = true;
    const tally = {};
    tally[name][key] = 1;
  });
  expect(cause).toContain(`built-in object, as {}["${name}"]`);
  expect(record.game).toBeUndefined();
});

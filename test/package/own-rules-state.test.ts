import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { z } from "../../src/sim/script/index.ts";
import { GAME_LIMITS } from "../../src/sim/script/limits.ts";
import { worldWith } from "./own-rules-support.ts";

const anything = z.looseObject({});
const sample = () => ({
  kills: 1,
  scores: { bo: { kills: 2 }, ada: { kills: 3 } },
  log: [{ at: 2 }, { at: 1 }],
});

describe("what is stored", () => {
  test("is replaced by a change, and keeps the same object under each key that is as it was", () => {
    const stored = sample();
    const { turn, record } = worldWith(anything, stored);
    turn((state) => {
      state.scores.bo.kills++;
      state.log = state.log.map((entry) => ({ ...entry }));
    });
    expect(record.game).toEqual({ ...sample(), scores: { bo: { kills: 3 }, ada: { kills: 3 } } });
    expect(record.game.log).toBe(stored.log);
    expect(stored).toEqual(sample());
  });

  test("keeps that object too when a schema rebuilds the whole state", () => {
    const stored = sample();
    const { turn, record } = worldWith(z.preprocess(structuredClone, anything), stored);
    turn((state) => state.kills++);
    expect(record.game.kills).toBe(2);
    expect(record.game.scores).toBe(stored.scores);
  });

  test.each([
    ["only reads", (state) => JSON.stringify(state)],
    ["undoes its own change", (state) => state.log.reverse().reverse()],
    ["assigns equal values", (state) => Object.assign(state, sample())],
    ["throws", (state) => state.log.pop().missing.field],
  ])("stays the same object when a handler %s", (_what, handle) => {
    const stored = sample();
    const { turn, record } = worldWith(anything, stored);
    turn(handle);
    expect(record.game).toBe(stored);
  });

  test("is out of reach of the objects that a handler keeps, which are left ordinary", () => {
    const { turn, json } = worldWith(anything, { list: [1] });
    const constant = { inner: { n: 1 } };
    let kept;
    turn((state) => {
      state.constant = constant;
      kept = state.list;
    });
    kept.push(2);
    constant.inner.n++;
    expect(json()).toBe('{"list":[1],"constant":{"inner":{"n":1}}}');
    expect(Object.getPrototypeOf(constant.inner)).toBe(Object.prototype);
    expect(Object.getOwnPropertyDescriptor(constant.inner, "n")).toMatchObject({ value: 2, writable: true });
  });
});

describe("once the state has been read, the schema is shown", () => {
  function judged(handle, wrap = (schema) => schema) {
    const seen = [];
    const kills = z.int().refine((value) => seen.push(value));
    const schema = z.looseObject({ scores: z.record(z.string(), z.object({ kills })).default({}) });
    const { turn } = worldWith(wrap(schema), { scores: sample().scores, kills: 1 });
    turn(() => {});
    seen.length = 0;
    expect([turn(handle), turn(() => {})]).toEqual([undefined, undefined]);
    return seen;
  }

  test("nothing under a key that is unchanged", () => {
    expect(judged((state) => state.kills++)).toEqual([]);
  });

  test("only the entry of a record that has changed", () => {
    expect(judged((state) => state.scores.ada.kills++)).toEqual([4]);
  });

  test("all of it, if it has a refinement of the whole", () => {
    const refined = (schema) => schema.refine(() => true);
    expect(judged((state) => state.kills++, refined)).toEqual([2, 3]);
  });
});

test("the limit on size counts every key, to the character", () => {
  const stored = { ...sample(), 'é"\n': [null, "\ud800", [], {}], text: "" };
  const room = GAME_LIMITS.stateChars - JSON.stringify(stored).length;
  const { turn, json } = worldWith(anything, stored);
  expect(turn((state) => Object.assign(state, { text: "x".repeat(room) }))).toBeUndefined();
  expect(json()).toHaveLength(GAME_LIMITS.stateChars);
  expect(turn((state) => Object.assign(state, { kills: 10 }))).toContain("131073 characters");
});

test("the limit on depth holds for a part that is only moved", () => {
  const deep = JSON.parse(`${"[".repeat(15)}${"]".repeat(15)}`);
  const { turn } = worldWith(anything, { deep });
  expect(turn((state) => Object.assign(state, { beside: state.deep }))).toBeUndefined();
  expect(turn((state) => Object.assign(state, { under: [state.deep] }))).toContain("16 levels");
});

test.each([
  (state) => structuredClone(state),
  (state) => JSON.stringify(state),
  (state) => inspect(state),
  (state) => ({ ...state.scores, log: [...state.log] }),
  (state) => [Object.keys(state), Object.values(state.scores), Object.entries(state.log)],
  (state) => {
    const keys = [];
    for (const key in state.scores) keys.push(key);
    for (const key in state.log) keys.push(key);
    return keys;
  },
  (state) => [Object.hasOwn(state, "log"), "log" in state, "other" in state],
  // biome-ignore lint/suspicious/noPrototypeBuiltins: A game may do this.
  (state) => [state.hasOwnProperty("log"), state.log.hasOwnProperty(5), state.scores.toString()],
  (state) => [`${state.scores} ${state.log}`, state instanceof Object, Array.isArray(state.log)],
  (state) => new state.log.constructor(2).fill(0),
  (state) => [state.log.concat(state.log), [state.log].flat(), state.log.toReversed()],
  (state) => [state.log.indexOf(state.log[1]), Object.values(state.scores).includes(state.scores.bo)],
  (state) => state.log.sort((a, b) => a.at - b.at),
  (state) => z.record(z.string(), z.object({ kills: z.int() })).parse(state.scores),
  (state) => Object.assign(state, { frozen: Object.freeze({ list: Object.freeze([1]) }) }),
  (state) => Object.assign(state, { grid: Array(2000).fill(0) }).grid.fill(1, 1990),
])("the state acts as plain objects do: %s", (use) => {
  const plain = sample();
  const expected = JSON.stringify(use(plain));
  const { turn, json } = worldWith(anything, sample());
  let result;
  const cause = turn((state) => {
    result = JSON.stringify(use(state));
  });
  expect([cause, result, json()]).toEqual([undefined, expected, JSON.stringify(plain)]);
});

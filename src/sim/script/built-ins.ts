// A handler's own `{}` inherits from Object.prototype until it is put into the state. Indexed by a player's text,
// it leads to objects that every session and route share, where one stray key is enough to break them all.

/** All that `{}[text]` can be. */
const SHARED: [name: string, object: object][] = Object.getOwnPropertyNames(Object.prototype).map((name) => [
  name,
  Reflect.get({}, name),
]);

/** Taken now, because the first thing that a stray write replaces may be Object.keys. */
const { keys: enumerableKeys } = Object;

/** Runs a game's code. If it has written to a built-in object, this undoes the write and throws. */
export function guardBuiltIns<Result>(run: () => Result): Result {
  // Something else has added to them since, such as a polyfill, and that is to stay.
  if (!saved.every(isIntact)) saved = save();
  try {
    return run();
  } finally {
    repair();
  }
}

interface Saved {
  name: string;
  object: object;
  keys: (string | symbol)[];
  values: unknown[];
  descriptors: (PropertyDescriptor | undefined)[];
  enumerable: number;
}

let saved = save();

function save(): Saved[] {
  return SHARED.map(([name, object]) => {
    const keys = Reflect.ownKeys(object);
    return {
      name,
      object,
      keys,
      values: keys.map((key) => Reflect.get(object, key)),
      descriptors: keys.map((key) => Reflect.getOwnPropertyDescriptor(object, key)),
      enumerable: enumerableKeys(object).length,
    };
  });
}

function isIntact({ object, keys, values, enumerable }: Saved): boolean {
  return (
    enumerableKeys(object).length === enumerable &&
    keys.every((key, i) => Reflect.get(object, key) === values[i])
  );
}

function repair(): void {
  const damaged = saved.filter((each) => !isIntact(each));
  for (const { object, keys } of damaged)
    for (const key of enumerableKeys(object)) if (!keys.includes(key)) Reflect.deleteProperty(object, key);
  // Only now, because each descriptor would inherit a stray key such as "get".
  for (const { object, keys, descriptors } of damaged)
    for (const [i, key] of keys.entries()) Reflect.defineProperty(object, key, descriptors[i] ?? {});
  if (damaged[0])
    throw new TypeError(
      `It wrote to a built-in object, as {}["${damaged[0].name}"].x = 1 does. Before you index an object by ` +
        "a player's text, put it into the state, or else use a Map or Object.create(null).",
    );
}

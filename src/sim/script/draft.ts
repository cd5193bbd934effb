// The objects that a handler works on. Each is copied when the handler first reaches it, and inherits nothing
// from Object.prototype, so a player called "__proto__" or "constructor" is a key like any other.
//
// They are ordinary objects with a getter and a setter for each key, and only their prototype is a Proxy, to
// catch new keys. Were they proxies themselves, structuredClone would refuse them, and the `{}` in
// `(state.rounds[3] ??= {})[name]` would be left unguarded, since an assignment gives back its right side.

import { keysOf, nextVersion } from "./immutable.ts";
import { type Container, isContainer, isPlainContainer, PLAIN_PROTOTYPES } from "./plain-data.ts";

/** In a longer list, only cells that hold objects get a setter. A grid of numbers would be too slow to copy. */
const MOST_WATCHED_CELLS = 64;

export class Draft {
  readonly #lent: readonly string[];
  readonly #withheld = new Set<string>();
  readonly #objectPrototype = this.#standInFor(OBJECT_BASE, []);
  readonly #listPrototype = this.#standInFor(LIST_BASE, ["toString", "toLocaleString"]);
  /** The immutable that each copy was made from. */
  readonly #origins = new Map<object, Container>();
  /** The handler's own objects that it has put in, each with the prototype that it came with. */
  readonly #adopted = new Map<Container, object | null>();
  #isFinishing = false;

  /** `lent` names the methods of Object.prototype that this draft's objects have after all. */
  constructor(lent: readonly string[] = []) {
    this.#lent = lent;
  }

  /** A copy of an immutable, to change in place. */
  copyOf(origin: Container): Container {
    let copy: Container;
    if (Array.isArray(origin)) {
      copy = Object.setPrototypeOf(origin.slice(), this.#listPrototype);
      for (const i of watchedKeys(origin)) this.#watch(copy, i, origin[i], true);
    } else {
      copy = Object.create(this.#objectPrototype);
      for (const key of keysOf(origin)) this.#watch(copy, key, origin[key], true);
    }
    this.#origins.set(copy, origin);
    return copy;
  }

  /** Guards a value and all that it holds until `close`. It does so in place, since the handler may have an alias. */
  adopt<Value>(value: Value): Value {
    if (!isPlainContainer(value) || this.#origins.has(value) || this.#adopted.has(value)) return value;
    const isList = Array.isArray(value);
    if (!isAdoptable(value)) return this.adopt((isList ? [...value] : { ...value }) as Value);
    this.#adopted.set(value, Object.getPrototypeOf(value));
    Object.setPrototypeOf(value, isList ? this.#listPrototype : this.#objectPrototype);
    for (const key of watchedKeys(value)) this.#watch(value, key, this.adopt(value[key]), false);
    return value;
  }

  /** What a copy has become, as an immutable. It is the copy's origin if nothing has changed. */
  finish(copy: Container, name: string): Container {
    this.#isFinishing = true;
    try {
      return nextVersion(copy, this.#origins.get(copy), [name], (part) =>
        this.#origins.get(part),
      ) as Container;
    } finally {
      this.#isFinishing = false;
    }
  }

  /** Makes the handler's own objects ordinary again. Some are constants of its module, which outlive it. */
  close(): void {
    for (const [object, prototype] of this.#adopted) {
      // Reflect does not throw on an object that the handler has frozen since, which reads the same as it is.
      Reflect.setPrototypeOf(object, prototype);
      for (const key of watchedKeys(object))
        Reflect.defineProperty(object, key, { value: object[key], writable: true });
    }
  }

  /** The inherited method for want of which a handler threw, as `state.scores.hasOwnProperty(name)` does. */
  methodWantedBy(error: unknown): string | undefined {
    if (!(error instanceof TypeError)) return undefined;
    return [...this.#withheld].find((name) => error.message.includes(`.${name} is not a `));
  }

  #watch(owner: object, key: PropertyKey, part: unknown, isImmutable: boolean): void {
    const draft = this;
    // Methods rather than arrows: a bundler that keeps names wraps each arrow in a call, which is slow.
    Object.defineProperty(owner, key, {
      enumerable: true,
      configurable: true,
      get() {
        // `finish` is shown the immutable itself, which is how it knows that the handler never reached it.
        if (isImmutable && !draft.#isFinishing) {
          if (isContainer(part)) part = draft.copyOf(part);
          isImmutable = false;
        }
        return part;
      },
      set(next: unknown) {
        part = draft.adopt(next);
        isImmutable = false;
      },
    });
  }

  /** A prototype that has none of Object.prototype's names, but for those that are `kept` or lent. */
  #standInFor(prototype: object, kept: readonly string[]): object {
    const isHidden = (key: string | symbol): key is string =>
      typeof key === "string" && key in Object.prototype && !this.#lent.includes(key) && !kept.includes(key);
    const standIn = new Proxy(prototype, {
      has: (target, key) => !isHidden(key) && key in target,
      get: (target, key, owner) => {
        if (!isHidden(key)) return Reflect.get(target, key, owner);
        this.#withheld.add(key);
        return undefined;
      },
      set: (_target, key, value, owner) => {
        if (typeof key === "string" && this.#lent.includes(key))
          throw new TypeError(
            `"${key}" cannot be a key, because this handler calls .${key}(). Use Object.hasOwn and the like instead.`,
          );
        this.#watch(owner, key, this.adopt(value), false);
        return true;
      },
    });
    PLAIN_PROTOTYPES.add(standIn);
    return standIn;
  }
}

/** One that is frozen, or has getters of its own, could not be put back as it was. */
function isAdoptable(value: Container): boolean {
  return (
    Object.isExtensible(value) &&
    watchedKeys(value).every((key) => {
      const { writable, configurable } = Object.getOwnPropertyDescriptor(value, key) ?? {};
      return writable && configurable;
    })
  );
}

function watchedKeys(owner: Container): string[] {
  if (!Array.isArray(owner) || owner.length <= MOST_WATCHED_CELLS) return Object.keys(owner);
  return owner.reduce((keys: string[], cell, i) => {
    if (typeof cell === "object") keys.push(`${i}`);
    return keys;
  }, []);
}

/** Lets `console.log` show values rather than getters. */
const INSPECT = Symbol.for("nodejs.util.inspect.custom");

const OBJECT_BASE: object = {
  [Symbol.toPrimitive]: () => "[object Object]",
  [INSPECT]() {
    return { ...this };
  },
};

const LIST_BASE: object = Object.assign(Object.create(Array.prototype), {
  [INSPECT](this: unknown[]) {
    return [...this];
  },
});

/**
 * Lets an object with private fields be put in a Proxy, as reactive stores do. Its methods and getters would be
 * given the proxy as `this`, which has no such fields, so each is bound to the object itself.
 */
export function makeWrappable(object: object): void {
  const members = Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object));
  for (const [name, { get, value }] of Object.entries(members)) {
    if (name === "constructor") continue;
    const bound = get ? { get: get.bind(object) } : { value: value.bind(object), writable: true };
    Object.defineProperty(object, name, { ...bound, configurable: true });
  }
}

/** The keys and indices that lead from the top of a JSON value to one inside it. */
export type Path = (string | number)[];

const PLAIN_KEY = /^[\w$][\w$-]*$/;

/** As a programmer would write it: `rusher.attacks[0].damage`. */
export function formatPath(path: Path): string {
  return path
    .map((step, index) => {
      if (typeof step === "number" || !PLAIN_KEY.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join("");
}

export function startsWith(path: Path, start: Path): boolean {
  return start.every((step, index) => step === path[index]);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Looks at own keys only, so that "toString" is as absent as any other word. */
export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const step of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return undefined;
    value = Reflect.get(value, step);
  }
  return value;
}

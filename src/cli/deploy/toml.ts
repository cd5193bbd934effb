import type { Environment } from "./config.ts";

/** Each table has its full path in its header, so the text can go at the end of a file, whatever is above it. */
export function tomlTables(path: string[], environment: Environment): string {
  const { vars, durable_objects, migrations = [], ratelimits = [] } = environment;
  const prefix = path.map((part) => `${key(part)}.`).join("");
  const table = (header: string, values: object): string => [header, ...pairs(values)].join("\n");
  return [
    ...(vars ? [table(`[${prefix}vars]`, vars)] : []),
    ...(durable_objects?.bindings ?? []).map((each) => table(`[[${prefix}durable_objects.bindings]]`, each)),
    ...migrations.map((each) => table(`[[${prefix}migrations]]`, each)),
    ...ratelimits.map((each) => table(`[[${prefix}ratelimits]]`, each)),
  ].join("\n\n");
}

function pairs(values: object): string[] {
  return Object.entries(values).map(([name, value]) => `${key(name)} = ${inline(value)}`);
}

function key(name: string): string {
  return /^[\w-]+$/.test(name) ? name : JSON.stringify(name);
}

/** TOML reads JSON's strings, numbers and booleans. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  return value !== null && typeof value === "object"
    ? `{ ${pairs(value).join(", ")} }`
    : JSON.stringify(value);
}

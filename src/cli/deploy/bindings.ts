// Wrangler only warns of an environment that lacks its bindings, and deploys a worker that can serve no session.

import { listed } from "../../faults/wording.ts";
import { Failure } from "../failure.ts";
import type { Config, Environment } from "./config.ts";
import { newNamespaceId } from "./namespace-id.ts";
import { tomlTables } from "./toml.ts";

const REQUIRED = [
  { name: "SESSIONS", class_name: "Session" },
  { name: "SESSION_INDEX", class_name: "SessionIndex" },
];

/** Refuses an environment that is unknown or cannot serve, with what to paste into the configuration. */
export function checkBindings(config: Config, environment: string | undefined): void {
  const { file, isGenerated } = config;
  const { name, chosen } = chosenEnvironment(config, environment);
  const bound = objectsOf(chosen).map((binding) => binding.name);
  const unbound = REQUIRED.map((binding) => binding.name).filter((each) => !bound.includes(each));
  if (unbound.length === 0) return;

  const lack = `does not bind ${listed(unbound, "or")}, so its worker could serve no session.`;
  const cause =
    name === undefined
      ? `${file} ${lack}`
      : chosen
        ? `${file}: the environment "${name}" ${lack} An environment inherits no bindings or vars.`
        : `${file} has no environment "${name}". ${knownEnvironments(config)}`;
  const fix = isGenerated
    ? "That file is generated. Bind them in the configuration that it is made from, and build again."
    : howToAdd(config, name, chosen);
  throw new Failure(`${cause} Nothing was deployed.\n${fix}`);
}

/** The part of the configuration that a deploy reads, and its `name` unless that is the top level. */
export function chosenEnvironment(
  config: Config,
  environment: string | undefined,
): { name: string | undefined; chosen: Environment | undefined } {
  // A generated configuration has the chosen environment as its top level. From one that has no environments,
  // wrangler deploys a copy of the top level under whatever name it is given.
  const name = config.isGenerated || !config.top.env ? undefined : environment;
  return { name, chosen: name === undefined ? config.top : environmentsOf(config).get(name) };
}

/** Warnings of rate limits that count the requests of another environment too. */
export function sharedRateLimits(config: Config, environment: string | undefined): string[] {
  const { file, top, isGenerated } = config;
  if (isGenerated) return [];
  if (environment !== undefined && !top.env && top.ratelimits?.length)
    return [
      `${file}  warning: it has no environment "${environment}", so that worker is a copy of the top level, and ` +
        `each uses up the other's rate limits.\n${howToAdd(config, environment, undefined)}`,
    ];
  const all = new Map<string | undefined, Environment>([[undefined, top], ...environmentsOf(config)]);
  const others = [...all].flatMap(([name, { ratelimits = [] }]) => (name === environment ? [] : ratelimits));
  return (all.get(environment)?.ratelimits ?? [])
    .filter((limit) => others.some((other) => other.namespace_id === limit.namespace_id))
    .map(
      ({ name, namespace_id }) =>
        `${file}  warning: ${name} has namespace_id "${namespace_id}" in another environment too, so each ` +
        `uses up the other's limit. Give it one of its own, such as "${newNamespaceId()}".`,
    );
}

function howToAdd({ file, top }: Config, name: string | undefined, chosen: Environment | undefined): string {
  const added = additions(top, chosen);
  if (file.endsWith(".toml")) {
    const first = chosen?.durable_objects
      ? `Remove ${name === undefined ? "the" : "that environment's"} durable_objects. Then add`
      : "Add";
    return `${first} this at the end of ${file}:\n\n${tomlTables(name === undefined ? [] : ["env", name], added)}`;
  }
  // JSON cannot be added to from outside, so the block is the whole of the smallest entry that has to change.
  const whole = { ...chosen, ...added };
  if (name === undefined)
    return jsonEntry(
      `at the top level of ${file}`,
      "durable_objects",
      added.durable_objects,
      !!top.durable_objects,
    );
  if (!top.env) return jsonEntry(`at the top level of ${file}`, "env", { [name]: whole }, false);
  return jsonEntry(`inside "env" in ${file}`, name, whole, chosen !== undefined);
}

function jsonEntry(place: string, key: string, value: unknown, replaces: boolean): string {
  const entry = `${JSON.stringify(key)}: ${JSON.stringify(value, null, 2)}`;
  return replaces
    ? `Put this ${place}, in place of the ${JSON.stringify(key)} that is there:\n\n${entry}`
    : `Put this first ${place}:\n\n${entry},`;
}

/** What the top level has and `chosen` lacks. Other bindings, such as a database, are left out: a copy would share its data. */
function additions(top: Environment, chosen: Environment | undefined): Environment {
  const bindings = [...objectsOf(chosen), ...objectsOf(top), ...REQUIRED].filter(
    (binding, index, all) => all.findIndex(({ name }) => name === binding.name) === index,
  );
  const ratelimits = top.ratelimits?.map((limit) => ({ ...limit, namespace_id: newNamespaceId() }));
  return {
    ...(top.vars && !chosen?.vars ? { vars: top.vars } : {}),
    durable_objects: { bindings },
    ...(ratelimits?.length && !chosen?.ratelimits ? { ratelimits } : {}),
  };
}

function knownEnvironments(config: Config): string {
  const names = [...environmentsOf(config).keys()].map((name) => `"${name}"`);
  return names.length > 0 ? `It has ${listed(names, "and")}.` : "It has none.";
}

function environmentsOf({ top }: Config): Map<string, Environment> {
  return new Map(Object.entries(top.env ?? {}));
}

export function objectsOf(environment: Environment | undefined): { name: string }[] {
  return environment?.durable_objects?.bindings ?? [];
}

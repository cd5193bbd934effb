// Which worker a deploy goes to. `wrangler deploy` and `wrangler secret list` do not always agree on that, and
// if the secrets of the wrong worker were listed, those of the right one would be replaced.

import { existsSync, readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import { Failure } from "../failure.ts";
import type { Config } from "./config.ts";

export interface Target {
  /** Undefined for the top level of the configuration. */
  environment: string | undefined;
  /** The worker's name, if `wrangler deploy` takes it from somewhere that `wrangler secret` does not look. */
  renamed: string | undefined;
  deployArgs: string[];
  /** What points `wrangler secret` at the same worker and account. */
  secretArgs: string[];
  secretEnv: NodeJS.ProcessEnv;
}

/** `flag` is the value of `--env`. */
export function targetOf({ top, isGenerated }: Config, flag: string | undefined): Target {
  const envFiles = envFilesFor(flag);
  const variable = (name: string): string | undefined => process.env[name] ?? readVariable(envFiles, name);
  const environment =
    (isGenerated ? top.targetEnvironment : (flag ?? variable("CLOUDFLARE_ENV"))) || undefined;
  const renamed = variable("WRANGLER_CI_OVERRIDE_NAME") || (isGenerated ? top.name : undefined);
  const deployArgs = flag === undefined ? [] : [`--env=${flag}`];
  const common = { environment, renamed, deployArgs };
  if (!renamed) return { ...common, secretArgs: deployArgs, secretEnv: {} };
  // Service environments, which older wranglers have, all go by one name.
  if (top.legacy_env === false)
    return { ...common, secretArgs: [`--name=${renamed}`, ...deployArgs], secretEnv: {} };
  // Given both --name and --env, `wrangler secret` asks for a worker called NAME-ENV. So the environment, which may
  // have an account of its own, is chosen by the variable, and the files that --env would load are named.
  return {
    ...common,
    secretArgs: [`--name=${renamed}`, ...envFiles.map((file) => `--env-file=${file}`)],
    secretEnv: { CLOUDFLARE_ENV: environment ?? "" },
  };
}

/** The files from which wrangler adds to its environment. A later one wins. */
function envFilesFor(flag: string | undefined): string[] {
  const files = [".env", ".env.local", ...(flag ? [`.env.${flag}`, `.env.${flag}.local`] : [])];
  // A Python virtual environment is often a folder called .env.
  return files.filter((file) => existsSync(file) && statSync(file).isFile());
}

function readVariable(envFiles: string[], name: string): string | undefined {
  for (const file of envFiles.toReversed()) {
    // Read as wrangler reads it, which is as UTF-8 alone. A variable that only we could see would name the wrong worker.
    const variables: NodeJS.Dict<string> = { ...parseEnv(readFileSync(file, "utf8").replace(/^\uFEFF/, "")) };
    const value = variables[name];
    // Wrangler would expand it, and so might deploy to a worker other than the one that was checked.
    if (value?.includes("$"))
      throw new Failure(
        `${file}: ${name} refers to another variable. Write out its value, or set it in the shell. Nothing was deployed.`,
      );
    if (value !== undefined) return value;
  }
  return undefined;
}

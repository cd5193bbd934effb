// The project's wrangler.toml, wrangler.json or wrangler.jsonc, as far as a deploy has to understand it.

import { relative } from "node:path";
import * as z from "zod";
import { Failure } from "../failure.ts";
import { loadWrangler, type WranglerLibrary } from "./wrangler.ts";

const environmentSchema = z.looseObject({
  vars: z.record(z.string(), z.unknown()).optional(),
  durable_objects: z
    .looseObject({ bindings: z.array(z.looseObject({ name: z.string() })).optional() })
    .optional(),
  migrations: z.array(z.looseObject({ new_sqlite_classes: z.array(z.string()).optional() })).optional(),
  ratelimits: z.array(z.looseObject({ name: z.string(), namespace_id: z.unknown() })).optional(),
});

const configSchema = environmentSchema.extend({
  name: z.string().optional(),
  env: z.record(z.string(), environmentSchema).optional(),
  legacy_env: z.boolean().optional(),
  /** In a generated configuration, the environment that it was made from. */
  targetEnvironment: z.string().optional(),
});

/** The top level of the file, or one entry of its `env`. */
export type Environment = z.infer<typeof environmentSchema>;

export interface Config {
  file: string;
  /** A build tool, such as Cloudflare's Vite plugin, wrote this file for `wrangler deploy` to read instead. */
  isGenerated: boolean;
  top: z.infer<typeof configSchema>;
}

/** The configuration that `wrangler deploy` will read. */
export function readConfig(): Config {
  const { rawConfig, configPath, userConfigPath } = parse(loadWrangler());
  const file = relative(".", configPath);
  const { data, error } = configSchema.safeParse(rawConfig);
  if (!data) {
    const faults = error.issues.map(({ path, message }) => `${file}  ${path.join(".")}: ${message}`);
    throw new Failure(`${faults.join("\n")}\nNothing was deployed.`);
  }
  return { file, isGenerated: configPath !== userConfigPath, top: data };
}

function parse(wrangler: WranglerLibrary): ReturnType<WranglerLibrary["experimental_readRawConfig"]> {
  try {
    return wrangler.experimental_readRawConfig({}, { useRedirectIfAvailable: true });
  } catch (error) {
    const { message, location } = error as Error & {
      location?: { file?: string; line: number; column: number };
    };
    const place = location?.file
      ? `${relative(".", location.file)}:${location.line}:${location.column + 1} `
      : "Wrangler could not read its configuration.";
    throw new Failure(`${place} ${message}\nNothing was deployed.`);
  }
}

import { existsSync, readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { Failure } from "../failure.ts";

/** What a build needs of wrangler's configuration. */
export interface WranglerConfig {
  main?: string;
  minify: boolean;
  keepNames: boolean;
  assetsDir?: string;
  vars: Record<string, unknown>;
}

/** In the order in which wrangler looks for them. */
const FILES = ["wrangler.json", "wrangler.jsonc", "wrangler.toml"];

/**
 * The configuration's top level, with the vars of `environment` if it has one of that name.
 * Nothing if the project has no such file. Whether its values are sound is for wrangler to say.
 */
export function readWranglerConfig(environment?: string): WranglerConfig | undefined {
  const file = FILES.find(existsSync);
  if (!file) return undefined;
  const top = Object(parse(file));
  const { main, minify, assets } = top;
  const vars = Object(((environment && top.env?.[environment]) || top).vars);
  return {
    main: textOnly(main),
    minify: minify === true,
    keepNames: top.keep_names !== false,
    assetsDir: textOnly(assets?.directory),
    vars,
  };
}

function parse(file: string): unknown {
  const text = legacyHookDecode(readFileSync(file));
  try {
    return file.endsWith(".toml") ? parseToml(text) : parseJson(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause] = error.message.split("\n");
    throw new Failure(`${file}:${error.line}:${error.column}  ${cause}`);
  }
}

function textOnly(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

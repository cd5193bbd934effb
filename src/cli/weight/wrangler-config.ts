import { existsSync, readFileSync } from "node:fs";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { Failure } from "../failure.ts";

/** What decides the weight of an upload. */
export interface WranglerConfig {
  main?: string;
  minify: boolean;
  assetsDir?: string;
}

/** In the order in which wrangler looks for them. */
const FILES = ["wrangler.json", "wrangler.jsonc", "wrangler.toml"];

/** Its top level, or nothing if the project has none. Whether its values are sound is for wrangler to say. */
export function readWranglerConfig(): WranglerConfig | undefined {
  const file = FILES.find(existsSync);
  if (!file) return undefined;
  const { main, minify, assets } = Object(parse(file));
  return { main: textOnly(main), minify: minify === true, assetsDir: textOnly(assets?.directory) };
}

function parse(file: string): unknown {
  // Wrangler passes over a byte-order mark, which `TextDecoder` drops.
  const text = new TextDecoder().decode(readFileSync(file));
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

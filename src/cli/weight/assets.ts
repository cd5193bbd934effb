import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Part } from "./worker.ts";

/** Wrangler reads these, and does not upload them as assets. */
const SETTINGS = ["_headers", "_redirects", ".assetsignore"];

export function weighAssets(dir: string): Part[] {
  return readdirSync(dir, { recursive: true, encoding: "utf8" })
    .filter((name) => !SETTINGS.includes(name))
    .flatMap((name) => {
      const file = join(dir, name);
      const stats = statSync(file);
      return stats.isFile() ? { file, bytes: stats.size } : [];
    });
}

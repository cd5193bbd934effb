import { env } from "cloudflare:workers";
import { LIMITS } from "../../src/protocol/limits.ts";

for (const [name, value] of Object.entries(JSON.parse(env.TEST_LIMITS))) {
  if (!(name in LIMITS)) throw new Error(`There is no limit "${name}".`);
  LIMITS[name] = value;
}

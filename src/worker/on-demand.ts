// Modules that most starts of a worker never need, and that would slow each one and stay in its heap for every full
// collection to mark. The bundler runs the top level of a module that is `require`d at the first call, where an
// `import` would run it at the start. Unlike `import()`, it answers at once, as `createHost` has to.

import type { Examine } from "../content/build-notes.ts";

declare function require(path: "../content/examine.ts"): { examine: Examine };
declare function require(path: "../../schemas/openapi.json"): { openapi: string; info: object };

/** With the content's schemas and checks. */
export const examineOnDemand: Examine = (source, passedLands) =>
  require("../content/examine.ts").examine(source, passedLands);

export function openApiDocument(): { openapi: string; info: object } {
  return require("../../schemas/openapi.json");
}

// The compiler: checked content in, and the sim's definitions out.

import type { GameRules } from "../sim/script/definition.ts";
import { analyse } from "./analysis.ts";
import { assembleRules, type Rules } from "./assemble.ts";
import type { BuiltContent } from "./built.ts";

export type { Rules };

export function compileRules(content: BuiltContent, game?: GameRules): Rules {
  return assembleRules(content, analyse(content), game);
}

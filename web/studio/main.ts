import { h, render } from "preact";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { ignoreDoublePresses } from "./double-press.ts";
import { Studio } from "./studio.tsx";
import "../style/base.css";
import "./style/frame.css";
import "./style/world.css";
import "./style/trees.css";

/** `tidehost dev` calls this with the default export of the project's game.ts, if there is one. */
export function openStudio(game: unknown, hash = ""): void {
  ignoreDoublePresses();
  render(h(Studio, { game: game ? gameRulesOf(game, hash) : undefined }), document.body);
}

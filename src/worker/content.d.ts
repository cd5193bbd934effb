/** wrangler.toml points this name at the file that `tidehost build` writes. */
declare module "tidehost:content" {
  const content: unknown;
  export default content;
}

/** The same for the file that finds game.ts, if there is one. */
declare module "tidehost:game" {
  const game: import("../sim/game/definition.ts").GameDefinition | undefined;
  export default game;
}

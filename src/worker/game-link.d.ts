/** wrangler.toml points this name at the file of `tidehost build` that finds game.ts, if there is one. */
declare module "tidehost:game" {
  const game: import("../sim/script/definition.ts").GameDefinition | undefined;
  export default game;
}

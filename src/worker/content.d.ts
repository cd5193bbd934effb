/** wrangler.toml points this name at the file that `tidehost build` writes. */
declare module "tidehost:content" {
  const content: unknown;
  export default content;
}

import type { Rules } from "../content/rules.ts";
import type { Content } from "../content/schema/content.ts";
import type { Env } from "../durable/env.ts";
import type { GameDefinition } from "../sim/script/definition.ts";

type Maybe<Value> = Value | Promise<Value>;

/** `Bindings` is whatever your own wrangler.toml adds to the environment. */
export interface HostOptions<Bindings = unknown> {
  /** What `tidehost build` makes of the content folder. */
  content: unknown;
  /** The default export of game.ts. */
  game?: GameDefinition;
  /** The page that invite links open. The worker's own first page, unless given. A path goes under a proxy's prefix. */
  gameUrl?: string;
  /** Decides who may start a session, by creating, importing or quick-joining. Anyone, unless given. */
  mayCreate?(attempt: { request: Request; env: Bindings; isImport: boolean }): Maybe<boolean>;
  /**
   * Decides who may join. Anyone, unless given. Return an account to let them in as it: the account then
   * owns what their key had earned here, on any device.
   */
  mayJoin?(attempt: {
    request: Request;
    env: Bindings;
    sessionId: string;
    name: string;
  }): Maybe<boolean | { accountId: string; name?: string }>;
}

/** The options, once they have been checked. */
export interface Host extends HostOptions<Env> {
  content: Content;
  rules: Rules;
}

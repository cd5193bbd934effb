// `tidehost/worker`. Whatever is exported here is kept working in every later version.

import type { DurableObject } from "cloudflare:workers";
import { assembleRules } from "../content/assemble.ts";
import { openBuild } from "../content/build-notes.ts";
import type { BuiltContent } from "../content/built.ts";
import { ProfileObject } from "../durable/profile-object.ts";
import { SessionIndex } from "../durable/session-index.ts";
import { SessionObject } from "../durable/session-object.ts";
import { gameRulesOf } from "../sim/script/definition.ts";
import { createApp } from "./app.ts";
import { examineOnDemand } from "./on-demand.ts";
import type { Host, HostOptions } from "./options.ts";

export type { HostOptions };

type ObjectClass = new (state: DurableObjectState, env: never) => DurableObject<unknown>;

export interface HostParts<Bindings> {
  worker: { fetch(request: Request, env: Bindings, context: ExecutionContext): Response | Promise<Response> };
  /** The Durable Objects, which wrangler.toml binds by these names. */
  Session: ObjectClass;
  SessionIndex: ObjectClass;
  /** Only a game with profiles has to export and bind it. */
  Profile: ObjectClass;
}

/**
 * Makes the worker and its Durable Objects. It throws if the content is wrong, so a bad deploy never starts.
 *
 * @example
 * const host = createHost({ content });
 * export const { Session, SessionIndex } = host;
 * export default host.worker;
 */
export function createHost<Bindings = unknown>(options: HostOptions<Bindings>): HostParts<Bindings> {
  if (options.gameUrl !== undefined && !/^(https?:\/\/[^/\s]|\/)/.test(options.gameUrl)) {
    throw new TypeError(`gameUrl must start with https:// or with /, and "${options.gameUrl}" does not.`);
  }
  const { content, analysis, navmeshes, gameHash } = openBuild(options.content, examineOnDemand);
  if (gameHash && !options.game) {
    throw new TypeError(
      "The project has a game.ts. Import it in the worker, and call createHost({ content, game }).",
    );
  }
  const built: BuiltContent = { ...content, navmeshes };
  const rules = assembleRules(built, analysis, options.game && gameRulesOf(options.game, gameHash ?? ""));
  const app = createApp({ ...options, content, rules } as Host);
  return {
    worker: { fetch: (request, env, context) => app.fetch(request, env as object, context) },
    Session: class Session extends SessionObject {
      protected readonly rules = rules;
      protected readonly content = content;
    },
    SessionIndex,
    Profile: ProfileObject,
  };
}

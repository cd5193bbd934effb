import type { Context } from "hono";
import type { z } from "zod";
import type { Env } from "../durable/env.ts";
import type { HostSettings } from "../durable/settings.ts";
import type { Host } from "./options.ts";

/** What a route's handler is given. */
export interface Call {
  c: Context<{ Bindings: Env }>;
  env: Env;
  host: Host;
  settings: HostSettings;
  /** From the path, if the route has one. */
  sessionId: string;
  isOperator: boolean;
}

/** One entry drives the router, its checks and the OpenAPI document, so the three cannot disagree. After a change, run `npm run schemas`. */
export interface Route<Body = unknown, Answer = unknown> {
  operationId: string;
  method: "get" | "post" | "put" | "patch" | "delete";
  /** With each parameter in braces. */
  path: string;
  summary: string;
  /** Whose token it needs. The operator's serves for any owner's. */
  access?: "owner" | "operator";
  limit?: "CREATE_LIMIT" | "JOIN_LIMIT";
  /** Each query parameter, and what it means. */
  query?: Record<string, string>;
  body?: z.ZodType<Body>;
  /** In place of `body`, for a stored file. It may be large, so the handler passes it on unread. */
  file?: z.ZodType;
  status: 101 | 200 | 201 | 204;
  answer?: z.ZodType<Answer>;
  handle(call: Call, body: Body): NoInfer<Answer> | Promise<NoInfer<Answer> | Response>;
}

/** Ties a handler's types to its schemas. */
export function route<Body, Answer>(entry: Route<Body, Answer>): Route {
  return entry;
}

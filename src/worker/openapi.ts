import { createRoute } from "@hono/zod-openapi";
import type { z } from "zod";
import { errorAnswer } from "../protocol/bodies.ts";
import type { Route } from "./route.ts";

export const SECURITY_SCHEMES = {
  owner: { type: "http", scheme: "bearer", description: "The session's `ownerToken`." },
  operator: { type: "http", scheme: "bearer", description: "The host's `ADMIN_TOKEN`." },
} as const;

/** A route as `@hono/zod-openapi` takes it. */
export function configOf(route: Route) {
  const { operationId, method, path, summary, access, query = {}, file, body = file, status, answer } = route;
  const json = (schema: z.ZodType) => ({ "application/json": { schema } });
  const inPath = Array.from(
    path.matchAll(/{(\w+)}/g),
    ([, name = ""]) => ({ name, in: "path", required: true }) as const,
  );
  const inQuery = Object.entries(query).map(
    ([name, description]) => ({ name, in: "query", description }) as const,
  );
  return createRoute({
    operationId,
    method,
    path,
    summary,
    security: access && (access === "owner" ? [{ owner: [] }, { operator: [] }] : [{ operator: [] }]),
    parameters: [...inPath, ...inQuery].map((parameter) => ({ ...parameter, schema: { type: "string" } })),
    request: body && { body: { required: true, content: json(body) } },
    responses: {
      [status]: { description: summary, content: answer && json(answer) },
      default: { description: "A refusal", content: json(errorAnswer) },
    },
  });
}

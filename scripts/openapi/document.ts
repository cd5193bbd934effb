// The OpenAPI document is written here, ahead of time, because its library would add 100 kB to the worker.

import { createRoute, OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import type { z } from "zod";
import { errorAnswer } from "../../src/protocol/bodies.ts";
import type { Route } from "../../src/worker/route.ts";
import { ROUTES } from "../../src/worker/routes/index.ts";

const SECURITY_SCHEMES = {
  owner: { type: "http", scheme: "bearer", description: "The session's `ownerToken`." },
  operator: { type: "http", scheme: "bearer", description: "The host's `ADMIN_TOKEN`." },
} as const;

/** The text of schemas/openapi.json. The worker puts its own version in as it serves it. */
export function openApiText(): string {
  const app = new OpenAPIHono();
  for (const [name, scheme] of Object.entries(SECURITY_SCHEMES))
    app.openAPIRegistry.registerComponent("securitySchemes", name, scheme);
  for (const route of ROUTES) app.openAPIRegistry.registerPath(configOf(route));
  const document = app.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Tidehost", version: "1" } });
  return `${JSON.stringify(document, null, 2)}\n`;
}

function configOf(route: Route): RouteConfig {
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

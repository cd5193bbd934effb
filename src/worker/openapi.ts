import * as z from "zod";
import { errorAnswer } from "../protocol/bodies.ts";
import type { Route } from "./route.ts";

export function describeRoutes(routes: readonly Route[], version: string): { openapi: string } {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  const document = {
    openapi: "3.1.0",
    info: { title: "Tidehost", version },
    paths,
    components: {
      securitySchemes: {
        owner: { type: "http", scheme: "bearer", description: "The session's `ownerToken`." },
        operator: { type: "http", scheme: "bearer", description: "The host's `ADMIN_TOKEN`." },
      },
    },
  };
  return document;
}

function operationOf({
  name,
  path,
  summary,
  access,
  query = {},
  file,
  body = file,
  status,
  answer,
}: Route): object {
  const text = { type: "string" };
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({ name, in: "path", required: true }));
  const inQuery = Object.entries(query).map(([name, description]) => ({ name, in: "query", description }));
  return {
    operationId: name,
    summary,
    security: access && [...(access === "owner" ? [{ owner: [] }] : []), { operator: [] }],
    parameters: [...inPath, ...inQuery].map((parameter) => ({ ...parameter, schema: text })),
    requestBody: body && { required: true, content: contentOf(body) },
    responses: {
      [status]: { description: summary, content: answer && contentOf(answer) },
      default: { description: "A refusal", content: contentOf(errorAnswer) },
    },
  };
}

function contentOf(shape: z.ZodType): object {
  // Described as input, an object is open to more fields, and later versions will add some.
  const { $schema: _dialect, ...schema } = z.toJSONSchema(shape, { io: "input" });
  return { "application/json": { schema } };
}

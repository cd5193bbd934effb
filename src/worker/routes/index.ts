import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { infoAnswer } from "../../protocol/bodies.ts";
import { PROTOCOL } from "../../protocol/codes.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import { openApiDocument } from "../on-demand.ts";
import { type Route, route } from "../route.ts";
import { LOBBY_ROUTES } from "./lobby.ts";
import { OPERATOR_ROUTES } from "./operator.ts";
import { OWNER_ROUTES } from "./owner.ts";
import { PLAYER_ROUTES } from "./player.ts";
import { PROFILE_ROUTES } from "./profiles.ts";

export const ROUTES: Route[] = [
  route({
    operationId: "getInfo",
    method: "get",
    path: "/v1/info",
    summary: "What this host speaks and plays",
    status: 200,
    answer: infoAnswer,
    handle: ({ host }) => ({
      protocol: PROTOCOL,
      tickHz: TICK_HZ,
      dataHash: host.rules.content.dataHash,
      version: manifest.version,
    }),
  }),
  route({
    operationId: "getContent",
    method: "get",
    path: "/v1/content",
    summary: "What clients need of the content",
    status: 200,
    answer: z.object({ dataHash: z.string() }),
    handle: ({ host }) => host.rules.content,
  }),
  route({
    operationId: "getOpenApi",
    method: "get",
    path: "/v1/openapi.json",
    summary: "This document",
    status: 200,
    answer: z.object({ openapi: z.string() }),
    handle() {
      const document = openApiDocument();
      return { ...document, info: { ...document.info, version: manifest.version } };
    },
  }),
  ...PLAYER_ROUTES,
  ...LOBBY_ROUTES,
  ...OWNER_ROUTES,
  ...OPERATOR_ROUTES,
  ...PROFILE_ROUTES,
];

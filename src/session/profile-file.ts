// A profile as the operator reads it, backs it up and restores it.

import * as z from "zod";
import { profileId } from "../protocol/bodies.ts";
import { HostError } from "../protocol/codes.ts";
import { explainIssues } from "../protocol/issues.ts";
import { GAME_LIMITS } from "../sim/script/limits.ts";
import { gameData } from "./world-file.ts";

export const profileFile = z.object({
  id: profileId,
  sessionId: z
    .string()
    .optional()
    .describe("The session that holds it now, if one does. A restore ignores it."),
  profile: gameData(GAME_LIMITS.profileChars, "As it is stored, so without the defaults of newer fields."),
});

/** The profile's JSON. It is not held to today's schema, since a backup must come back whole. */
export function readProfileFile(value: unknown, id: string): string {
  const { data, error } = profileFile.safeParse(value);
  if (error) throw new HostError("invalidRequest", `The file is damaged. ${explainIssues(error, "file")}`);
  if (data.id !== id) throw new HostError("invalidRequest", "id: This file is another profile's.");
  return JSON.stringify(data.profile);
}

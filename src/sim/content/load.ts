import { z } from "zod";
import { type Content, contentSchema } from "./schema/content.ts";

/** Validates a content folder that has been read into one value. Throws with every fault. */
export function loadContent(source: unknown): Content {
  const result = contentSchema.safeParse(source);
  if (!result.success) throw new Error(z.prettifyError(result.error));
  return result.data;
}

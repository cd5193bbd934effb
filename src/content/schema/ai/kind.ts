import * as z from "zod";

/** Lets a file say what it is, so that `tidehost fmt` can file it wherever it was saved. */
export function kindOf<Kind extends string>(kind: Kind): z.ZodDefault<z.ZodLiteral<Kind>> {
  return z.literal(kind).default(kind).describe("What the file holds. `tidehost fmt` files it by this.");
}

import type { z } from "zod";

const MOST_ISSUES = 5;

/** One line for a caller, naming each field at fault. `whole` is what to call the value itself. */
export function explainIssues(error: z.ZodError, whole: string): string {
  const issues = error.issues.flatMap((issue) => likeliest(issue, []));
  const lines = issues.slice(0, MOST_ISSUES).map(({ path, message }) => {
    const place = path.map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`)).join("");
    return `${place.replace(/^\./, "") || whole}: ${message.replace(/\.$/, "")}.`;
  });
  if (issues.length > MOST_ISSUES) lines.push(`And ${issues.length - MOST_ISSUES} more.`);
  return lines.join(" ");
}

/**
 * For a value that fits no member of a union, reports the member that it was most likely meant for: the first
 * whose fault is in a field, and not in the value's type.
 */
function likeliest(issue: z.core.$ZodIssue, base: PropertyKey[]): { path: PropertyKey[]; message: string }[] {
  const path = [...base, ...issue.path];
  const meant = issue.code === "invalid_union" && issue.errors.find((member) => member[0]?.path.length);
  return meant ? meant.flatMap((inner) => likeliest(inner, path)) : [{ path, message: issue.message }];
}

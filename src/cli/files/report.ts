import type { Fault, LocatedFault } from "../../faults/fault.ts";

export function fileFault(
  file: string,
  message: string,
  severity: Fault["severity"] = "error",
): LocatedFault {
  return { severity, file, path: [], message };
}

/** One line, which terminals and editors turn into a link. */
export function formatFault({ severity, file, line, column, message }: LocatedFault): string {
  const place = line === undefined ? file : `${file}:${line}:${column}`;
  return `${place}  ${severity === "warning" ? "warning: " : ""}${message}`;
}

export function formatFaults(faults: readonly LocatedFault[]): string {
  return inReadingOrder(faults).map(formatFault).join("\n");
}

export function inReadingOrder(faults: readonly LocatedFault[]): LocatedFault[] {
  return faults.toSorted(
    (a, b) =>
      a.file.localeCompare(b.file, "en") ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
}

/** Why a file or a folder could not be opened. */
export function openFault(path: string, kind: "file" | "folder", error: unknown): LocatedFault {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === "ENOENT") return fileFault(path, `There is no such ${kind}.`);
  if (code === "EISDIR") return fileFault(path, "This is a folder, where a file is needed.");
  if (code === "ENOTDIR" && kind === "folder")
    return fileFault(path, "This is a file, where a folder is needed.");
  if (code === "EACCES") return fileFault(path, `You have no permission to read this ${kind}.`);
  return fileFault(path, `The ${kind} cannot be read: ${message}`);
}

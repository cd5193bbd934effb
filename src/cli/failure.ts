/** Why a command cannot go on, in words for its user. */
export class Failure extends Error {}

/** Runs a command. A `Failure`, or a file that cannot be used, ends it with a message and status 1. */
export async function reportingFailure(work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Failure || (error as NodeJS.ErrnoException)?.syscall)) throw error;
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}

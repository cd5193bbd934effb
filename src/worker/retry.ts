const ATTEMPTS = 3;

/**
 * Tries again only what the platform marks as retryable, and never what is overloaded. `attempt` must make
 * its own stub, because one that has failed stays broken.
 */
export async function retrying<Value>(attempt: () => Value | Promise<Value>): Promise<Value> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      const { retryable, overloaded } = Object(error);
      if (!retryable || overloaded || tries === ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50 * 2 ** tries * Math.random()));
    }
  }
}

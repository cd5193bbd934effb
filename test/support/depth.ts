/**
 * How many cases a seeded search tries. With THOROUGH set, as it is once in CI, that is all of them. Otherwise
 * it is the first fifth, which keeps the tests quick enough to run after every step.
 */
export const casesOf = (all) => (process.env.THOROUGH ? all : Math.ceil(all / 5));

// Runs one suite, and sends its figures to main.ts.

import { SUITES } from "./suites.ts";

const figures = await SUITES.find(({ key }) => key === process.argv[2])?.run();
process.send?.(figures, () => process.exit());

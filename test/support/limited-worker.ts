// The real worker, under the limits that a test has set. They come first, since some are read as code loads.

import "./limits.ts";

export { default, Session, SessionIndex } from "../../src/worker/main.ts";

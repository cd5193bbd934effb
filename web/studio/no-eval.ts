// Zod tries `eval` as it makes its first schema, and the page's policy forbids that. So this is imported first.

import { z } from "zod";

z.config({ jitless: true });

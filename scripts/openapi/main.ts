import { writeFileSync } from "node:fs";
import { openApiText } from "./document.ts";

writeFileSync("schemas/openapi.json", openApiText());

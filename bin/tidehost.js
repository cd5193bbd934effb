#!/usr/bin/env node
import { buildCommand } from "../scripts/build.js";

await buildCommand();
await import("../dist/cli/main.js");

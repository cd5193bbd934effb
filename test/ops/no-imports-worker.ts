import content from "tidehost:content";
import { createHost } from "../../src/worker/index.ts";

const host = createHost({ content, mayCreate: ({ isImport }) => !isImport });

export const { Session, SessionIndex } = host;
export default host.worker;

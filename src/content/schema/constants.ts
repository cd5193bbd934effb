// What the schemas share with code that a worker runs. It stands apart, so that importing it builds no schema.

export const MAX_SIDE = 256;

/** These may also stand at the top of the content folder. The files of both places become entries of `ai`. */
export const TOP_LEVEL_FOLDERS = ["abilities", "effects"] as const;

/** What Unity's editor dials, unless a project changes it. */
export const EDITOR_PORT = 5004;

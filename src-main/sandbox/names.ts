/** Apart from the games, so that the command line can list them without loading any. */
export const GAME_NAMES = ['ball', 'maze', 'catcher', 'tag'] as const;
export type GameName = (typeof GAME_NAMES)[number];

import type { Game } from './game.ts';
import { ball } from './games/ball.ts';
import { catcher } from './games/catcher.ts';
import { maze } from './games/maze.ts';
import { tag } from './games/tag.ts';
import type { GameName } from './names.ts';

export const GAMES: Readonly<Record<GameName, Game>> = { ball, maze, catcher, tag };

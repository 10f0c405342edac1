import type { Command } from 'commander';
import { counted, rounded } from '../../../service/vocabulary.ts';
import { addGameOptions, headlessOptions, type GameFlags } from '../game-options.ts';
import { JSON_OUTPUT, wholeNumber } from '../options.ts';
import { failIf, print, printError, printJson } from '../terminal.ts';

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .description("measure a trained model's mean return in a running game")
    .argument('<model>', "an .onnx file from mlagents-learn, or a run's folder")
    .option('--episodes <n>', 'how many whole episodes to play', wholeNumber(1), 20);
  addGameOptions(command)
    .option(...JSON_OUTPUT)
    .action(async (model: string, flags: GameFlags & { episodes: number; json?: boolean }) => {
      const { evaluate } = await import('../../../service/commands/policy.ts');
      const stopRule = { unit: 'episodes', count: flags.episodes } as const;
      const result = await evaluate(model, flags.deterministic ?? false, {
        ...headlessOptions(flags),
        stopRule,
      });
      const isShort = result.episodes < flags.episodes;
      failIf(isShort);
      if (isShort)
        printError(
          result.error ??
            `Only ${counted(result.episodes, 'episode')} had ended when the game stopped.`,
        );
      if (flags.json) printJson(result);
      else if (result.episodes > 0)
        print(
          `Mean return ${rounded(result.meanReturn)} over ${counted(result.episodes, 'episode')}.`,
        );
    });
}

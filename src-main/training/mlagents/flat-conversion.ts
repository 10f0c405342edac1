import { CST, Lexer } from 'yaml';
import { RetakeError } from '../../demo/errors.ts';
import { isTruthy } from '../preflight/values.ts';
import { excerpt, flowEntry } from '../yaml/edit.ts';
import { loadYaml } from '../yaml/load.ts';
import { literal } from '../yaml/scalars.ts';
import { at, childrenOf, nameOf, textOf, type Setting } from '../yaml/setting.ts';
import { HYPERPARAMETERS } from './behavior-schema.ts';

const NETWORK = ['normalize', 'hidden_units', 'num_layers', 'vis_encode_type'];
const MEMORY = ['sequence_length', 'memory_size'];
const UNMOVED = [
  'max_steps',
  'time_horizon',
  'summary_freq',
  'self_play',
  'threaded',
  'keep_checkpoints',
  'init_path',
];

export const FLAT_KEYS: readonly string[] = [
  ...Object.values(HYPERPARAMETERS).flatMap(Object.keys),
  ...NETWORK,
  ...MEMORY,
  ...UNMOVED,
  ...[
    'trainer',
    'use_recurrent',
    'reward_signals',
    'behavioral_cloning',
    'pretraining',
    'demo_path',
  ],
  ...['gamma', 'use_curiosity', 'curiosity_strength', 'curiosity_enc_size'],
];

/** Every brain gets a copy of `default`. */
const MAX_CHARACTERS = 2 ** 18;

export interface Conversion {
  readonly text: string;
  /** For each line of the new text, the line that it came from. */
  readonly sourceLines: readonly number[];
}

interface Line {
  readonly text: string;
  readonly source: number;
}

/**
 * Each brain gets its settings in full. `default` replaced keys one level deep, where
 * `default_settings` merges at every depth, so one cannot stand for the other.
 */
export function convertFlatConfig(text: string, root: Setting): Conversion {
  const writer = new Writer(text);
  const defaults = at(root, 'default');
  const brains = childrenOf(root).filter((section) => section !== defaults);
  let characters = 0;
  const convert = (name: string, section: Setting): Line[] => {
    // A brain may be given as the name of another.
    const own = at(root, textOf(section) ?? nameOf(section));
    const settings = new Map(
      [defaults, own].flatMap(childrenOf).map((setting) => [nameOf(setting), setting]),
    );
    const lines = writer.section(name, writer.behavior(settings, section), section);
    characters += lines.reduce((sum, line) => sum + line.text.length, 0);
    if (characters > MAX_CHARACTERS) {
      const cause = 'With its defaults written out for every brain, the file is over 256 KiB.';
      throw new RetakeError('too-large', cause, 'Check that this is a trainer config.');
    }
    return [...writer.commentsAbove(section), ...lines];
  };
  const body =
    brains.length > 0
      ? writer.section(
          'behaviors',
          brains.flatMap((brain) => convert(nameOf(brain), brain)),
        )
      : convert('default_settings', defaults!);
  const written = body.map((line) => line.text).join('\n');
  const orphans = [...new Lexer().lex(text)].filter(
    (lexeme) => CST.tokenType(lexeme) === 'comment' && !written.includes(lexeme),
  );
  const lines = [...orphans.map((comment) => ({ text: comment, source: 1 })), ...body];
  return {
    text: `${lines.map((line) => line.text).join('\n')}\n`,
    sourceLines: lines.map(({ source }) => source),
  };
}

class Writer {
  readonly #lines: readonly string[];
  readonly #indent: string;
  /** An anchor cannot be copied into several behaviours. */
  readonly #copiesText: boolean;

  constructor(private readonly text: string) {
    this.#lines = text.split('\n');
    this.#indent = /^ +(?=\w)/m.exec(text)?.[0] ?? '  ';
    this.#copiesText = loadYaml(text).aliasTargets.size === 0;
  }

  behavior(settings: ReadonlyMap<string, Setting>, brain: Setting): Line[] {
    const take = (key: string, name = key): Line[] => this.#entry(settings.get(key), name);
    const takeAll = (keys: readonly string[]): Line[] =>
      [...settings.keys()].filter((key) => keys.includes(key)).flatMap((key) => take(key));
    const made = (text: string): Line => ({ text, source: brain.place.line });
    const oldTrainer = textOf(settings.get('trainer'));
    const isCloner = oldTrainer?.endsWith('_bc');
    const recurrent = settings.get('use_recurrent');
    const curiosity = isTruthy(settings.get('use_curiosity'))
      ? this.section(
          'curiosity',
          [
            ...take('curiosity_strength', 'strength'),
            ...this.section('network_settings', take('curiosity_enc_size', 'hidden_units')),
          ],
          brain,
        )
      : [];
    const oldRewards = [
      ...this.section('extrinsic', take('gamma'), curiosity.length > 0 ? brain : undefined),
      ...curiosity,
    ];
    const cloning = ['behavioral_cloning', 'pretraining'].find((key) => settings.has(key));
    return [
      ...(settings.has('trainer') && !isCloner
        ? take('trainer', 'trainer_type')
        : [made('trainer_type: ppo')]),
      ...this.section(
        'hyperparameters',
        takeAll(Object.keys(HYPERPARAMETERS[oldTrainer === 'sac' ? 'sac' : 'ppo'])),
      ),
      ...this.section('network_settings', [
        ...takeAll(NETWORK),
        ...(isTruthy(recurrent) ? this.section('memory', takeAll(MEMORY), recurrent) : []),
      ]),
      ...(settings.has('reward_signals')
        ? take('reward_signals')
        : this.section('reward_signals', oldRewards)),
      ...(cloning
        ? take(cloning, 'behavioral_cloning')
        : isCloner
          ? this.section('behavioral_cloning', take('demo_path'))
          : []),
      ...takeAll(UNMOVED),
      ...[...settings.values()]
        .filter((setting) => !FLAT_KEYS.includes(nameOf(setting)))
        .map((setting) => made(`# ${flowEntry(setting)}`)),
    ];
  }

  /** An empty section is left out, unless a `reason` asks for it. */
  section(name: string, body: readonly Line[], reason?: Setting): Line[] {
    const source = reason?.place.line ?? body[0]?.source;
    if (source === undefined) return [];
    const head = { text: `${literal(name)}:${body.length > 0 ? '' : ' {}'}`, source };
    return [
      head,
      ...body.map((line) => ({ ...line, text: line.text && this.#indent + line.text })),
    ];
  }

  commentsAbove({ place: { line } }: Setting): Line[] {
    const comments: Line[] = [];
    for (let source = line - 1; this.#lines[source - 1]?.trim().startsWith('#'); source--)
      comments.unshift({ text: this.#lines[source - 1]!.trim(), source });
    return comments;
  }

  #entry(setting: Setting | undefined, name: string): Line[] {
    if (!setting) return [];
    const written = this.#copiesText ? excerpt(this.text, setting).trimEnd() : flowEntry(setting);
    const lines = written.replace(nameOf(setting), name).split('\n');
    return [
      ...this.commentsAbove(setting),
      ...lines.map((text, index) => ({ text, source: setting.place.line + index })),
    ];
  }
}

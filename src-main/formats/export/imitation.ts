// A Hugging Face dataset with one row an episode, as imitation.data.serialize saves it.
import { createHash } from 'node:crypto';
import { End } from '../../demo/model.ts';
import { ArrowWriter, tensor, type Append, type Layout } from './arrow-writer.ts';
import type { DatasetWriter } from './dataset.ts';
import { newValues, observationFields, REWARDS } from './fields.ts';
import { flatActions, flatLimits, flatObservationNote, flatObservations } from './flat.ts';

const DATA_FILE = 'data-00000-of-00001.arrow';
const FINGERPRINT_DIGITS = 16;

const keyFile = (name: string): string => `${name}/state.json`;

export const imitation: DatasetWriter = {
  entry: (name) => name,
  keyFile,
  loader: (path) => `imitation.data.serialize.load_with_rewards(${path})`,

  limits(dataset) {
    const { spec, profile } = dataset;
    return [
      spec.sensors.length > 1 && flatObservationNote(spec, 'imitation'),
      ...flatLimits(dataset, 'imitation', profile.hasAgents ? ['agent ids'] : []),
      profile.truncated + profile.cutOff > 0 &&
        'imitation has no flag for truncation: such an episode has terminal=False.',
      new Set(profile.episodeLengths).size > 1 &&
        "The episodes differ in length, so imitation's GAIL needs allow_variable_horizon=True.",
    ].filter((note) => note !== false);
  },

  write(dataset, outputs) {
    const { name, spec, profile } = dataset;
    const observations =
      spec.sensors.length === 1 ? observationFields(spec)[0]! : flatObservations(spec);
    const actions = flatActions(spec);
    const file = outputs.create(`${name}/${DATA_FILE}`);
    // `datasets` names its caches by the fingerprint, so other data must have another.
    const hash = createHash('sha1');
    const writer = new ArrowWriter(
      {
        write(bytes, offset) {
          hash.update(bytes);
          file.write(bytes, offset);
        },
      },
      'stream',
    );
    let appends: Append[];
    dataset.forEachStretch((stretch) => {
      const steps = profile.episodeLengths[stretch.episode]!;
      const list = (items: Layout, length = steps): Layout => ({ items, length, isFixed: false });
      if (stretch.firstStep === 0) {
        appends = writer.addBatch(
          Object.entries({
            obs: list(tensor(observations.dtype, observations.shape), steps + 1),
            acts: list(tensor(actions.dtype, actions.shape)),
            rews: list({ dtype: REWARDS.dtype }),
            terminal: tensor('bool', []),
            infos: list({ text: '{}' }),
          }),
          1,
        );
      }
      [observations, actions, REWARDS].forEach((field, index) => {
        appends[index]!(newValues(field, stretch));
      });
      if (stretch.end === End.Terminated) appends.at(-1)!(Uint8Array.of(1));
    });
    writer.close();
    file.close();

    // Without features of its own, `datasets` takes them from the schema, in any of its releases.
    outputs.writeText(`${name}/dataset_info.json`, '{}');
    outputs.writeText(
      keyFile(name),
      JSON.stringify({
        _data_files: [{ filename: DATA_FILE }],
        _fingerprint: hash.digest('hex').slice(0, FINGERPRINT_DIGITS),
        _format_columns: null,
        _format_kwargs: {},
        _format_type: null,
        _output_all_columns: false,
        _split: null,
      }),
    );
  },
};

// What the stored demo and journal of each version hold.
import { End, Missing } from '../../src-main/demo/model.ts';
import { vectorSensor } from '../../src-main/sandbox/game.ts';
import { specOf } from '../../src-main/testing/episodes.ts';

export const SPEC = specOf({ continuous: 1, branches: [2] }, [vectorSensor(2)]);

export const PLAY = [
  {
    end: End.Terminated,
    frames: [
      { observations: [[1, 2]], reward: 0, action: [0.5, 1], mask: [1, 0] },
      { observations: [[3, 4]], reward: 0.25, action: [-1, 0], byModel: true },
      { observations: [[5, 6]], reward: 1 },
    ],
  },
  {
    end: End.CutOff,
    frames: [
      { observations: [[7, 8]], reward: 0, action: [0.25, 0] },
      { observations: [[7, 8]], reward: 0, missing: Missing.Observation | Missing.Reward },
    ],
  },
];

// What an interface needs to read input and to word results. It loads in no time, and in a page.
export { explain, RetakeError } from '../demo/errors.ts';
export { shortest } from '../demo/float-text.ts';
export { End, Missing } from '../demo/model.ts';
export {
  describeActions,
  describeShapes,
  imageSize,
  stackingOf,
  stateSensors,
  withoutTeam,
} from '../demo/spec.ts';
export { demoStem } from '../demo/stem.ts';
export { counted, listed, percent, rounded, stepsInEpisodes } from '../demo/words.ts';
export { CHOICES } from '../doctor/codes.ts';
export { hasError, hasOpenError, hasOpenWarning } from '../doctor/finding.ts';
export { TARGETS } from '../doctor/target.ts';
export { flagSyntax, fromFlag } from '../edit/flags.ts';
export { OPERATIONS } from '../edit/operations.ts';
export { COLUMN_ROLES, DATASET_FORMATS } from '../formats/names.ts';
export { GAME_NAMES } from '../sandbox/names.ts';
export { METHODS, TRAINERS } from '../training/trainers.ts';
export { EDITOR_PORT } from '../unity/editor-port.ts';

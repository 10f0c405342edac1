// What a host needs in order to parse arguments and to word results. It loads in no time.
export { explain, RetakeError } from '../demo/errors.ts';
export { describeActions, describeShapes } from '../demo/spec.ts';
export { counted, listed, rounded } from '../demo/words.ts';
export { CHOICES } from '../doctor/codes.ts';
export { TARGETS } from '../doctor/target.ts';
export { flagSyntax, fromFlag } from '../edit/flags.ts';
export { OPERATIONS } from '../edit/operations.ts';
export { COLUMN_ROLES, DATASET_FORMATS } from '../formats/names.ts';
export { GAME_NAMES } from '../sandbox/names.ts';
export { METHODS, TRAINERS } from '../training/trainers.ts';
export { EDITOR_PORT } from '../unity/editor-port.ts';

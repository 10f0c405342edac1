import {
  CST,
  Lexer,
  LineCounter,
  parseDocument,
  Parser,
  type Document,
  type YAMLError,
} from 'yaml';
import { RetakeError } from '../../demo/errors.ts';

/** Real configs nest 8 deep. */
export const MAX_DEPTH = 64;

/** Why a trainer cannot load a file at all, or why Retake will not. */
export class YamlError extends RetakeError {
  constructor(
    code: 'yaml-syntax' | 'yaml-tab' | 'yaml-backslash' | 'too-large',
    readonly line: number,
    cause: string,
    nextStep: string,
  ) {
    super(code, cause, nextStep);
  }
}

export interface Syntax {
  readonly document: Document.Parsed;
  readonly lineAt: (offset: number) => number;
}

const UNPRINTABLE = /[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const OPTIONS = {
  schema: 'failsafe',
  uniqueKeys: false,
  prettyErrors: false,
  logLevel: 'error',
} as const;
const MAX_JOINED_LINES = 50;
/** A complaint of YAML 1.2 that PyYAML does not share. */
const TIGHT_COMMENT = 'Comments must be separated';

/** What comes along when a config is copied from a web page, and is hard to see or to suspect. */
const PASTED = [
  [/^```/m, 'This line is a Markdown fence, not YAML.', 'Remove it, and the one that closes it.'],
  [
    /^[ \w-]*:?\xa0/m,
    'There is a no-break space here, which YAML does not take for a space.',
    'Type the spaces of this line again.',
  ],
] as const;

/** Parses without giving any word a meaning, and refuses what PyYAML's scanner refuses. */
export function parseSyntax(text: string): Syntax {
  screen(text);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...OPTIONS, lineCounter });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const error = firstError(document);
  if (!error) return { document, lineAt };
  const joined = error.message.startsWith('Flow') && parseDocument(joinFlowLines(text), OPTIONS);
  if (joined && !firstError(joined)) return { document: joined, lineAt };

  for (const [pattern, cause, nextStep] of PASTED) {
    const found = pattern.exec(text);
    if (found) throw new YamlError('yaml-syntax', lineAt(found.index), cause, nextStep);
  }
  const line = lineAt(error.pos[0]);
  if (error.code === 'BAD_DQ_ESCAPE') {
    const cause = 'Between double quotes a backslash starts an escape, and this is not one.';
    throw new YamlError('yaml-backslash', line, cause, 'Put a Windows path in single quotes.');
  }
  if (error.code === 'MULTIPLE_DOCS') {
    const cause = 'A second document starts here, and trainers load only files with one.';
    throw new YamlError('yaml-syntax', line, cause, 'Remove the "---", or split the file.');
  }
  const nextStep = 'Check the indentation, colons and quotes here and on the line before.';
  throw new YamlError('yaml-syntax', line, `This is not valid YAML: ${error.message}.`, nextStep);
}

function firstError({ errors }: Document): YAMLError | undefined {
  return errors.find(({ message }) => !message.startsWith(TIGHT_COMMENT));
}

/** PyYAML ignores indentation between brackets. Joining such lines keeps every offset. */
function joinFlowLines(text: string, joins = 0): string {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme === CST.FLOW_END && joins < MAX_JOINED_LINES) {
      const end = text.lastIndexOf('\n', parser.offset);
      return joinFlowLines(`${text.slice(0, end)} ${text.slice(end + 1)}`, joins + 1);
    }
    Array.from(parser.next(lexeme));
  }
  return text;
}

/** A first pass, which stops at the first sign of trouble however much text follows. */
function screen(text: string): void {
  const parser = new Parser();
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const unprintable = UNPRINTABLE.exec(text);
  if (unprintable) {
    const cause = 'There is a control character here, which YAML forbids.';
    const nextStep = 'Remove it, and save the file as plain UTF-8 text.';
    throw new YamlError('yaml-syntax', lineAt(unprintable.index), cause, nextStep);
  }
  let [previous, depth] = ['', 0];
  for (const lexeme of new Lexer().lex(text)) {
    const { offset, stack } = parser;
    const mayHoldTabs =
      stack.at(-1)?.type === 'block-scalar' || /comment|quoted/.test(CST.tokenType(lexeme) ?? '');
    if (lexeme.includes('\t') && !mayHoldTabs) {
      const line = lineAt(offset + lexeme.indexOf('\t'));
      const cause = "There is a tab here, which the trainer's YAML parser refuses.";
      throw new YamlError('yaml-tab', line, cause, 'Use spaces.');
    }
    if (stack.length > MAX_DEPTH) throw tooDeep(lineAt(offset));
    const fault = faultOf(lexeme, previous, depth > 0);
    if (fault) throw new YamlError('yaml-syntax', lineAt(offset), ...fault);
    if (/^[[{]$/.test(lexeme)) depth++;
    if (/^[\]}]$/.test(lexeme)) depth--;
    if (lexeme.trim() !== '' || lexeme === '\n') previous = lexeme;
    Array.from(parser.next(lexeme));
  }
}

/** Where PyYAML is stricter than YAML 1.2. `previous` is the last lexeme that was no space. */
function faultOf(
  lexeme: string,
  previous: string,
  isInBrackets: boolean,
): [cause: string, nextStep: string] | undefined {
  if (previous === CST.SCALAR) {
    if (isInBrackets && /^:|.\?/.test(lexeme))
      return [`Between brackets, the trainer's parser refuses ${lexeme}.`, 'Put it in quotes.'];
  } else if (lexeme === ':' && /^[[\]{},]?$/.test(previous)) {
    return ['This colon follows no key.', 'Remove it.'];
  } else if (/^&(?![\w-]+$)/.test(lexeme)) {
    return [`The trainer's parser refuses the anchor ${lexeme}.`, 'Use letters, digits, - and _.'];
  }
  return undefined;
}

export function tooDeep(line: number): YamlError {
  const cause = `Sections nest more than ${MAX_DEPTH} deep here, or an alias holds itself.`;
  return new YamlError('too-large', line, cause, 'Check that this is a trainer config.');
}

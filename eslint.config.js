import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'e2e/**'];
const FEATURES = [
  'doctor',
  'edit',
  'formats',
  'training',
  'unity',
  'record',
  'policy',
  'replay',
  'sandbox',
  'library',
];

/** Imports point one way: hosts, service, features, demo. */
function mayNotImport(files, folders, extra = {}) {
  const pattern = { regex: `^(\\.\\./)+(src-main/)?(${folders.join('|')})/`, ...extra };
  return {
    files,
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'release', 'test-results', 'src-main/generated', 'bench/.work']),
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.node, ...globals.browser },
      parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] },
    },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      // With unchecked indexed access on, every read of a column within its length needs one.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'max-lines': ['error', 300],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  // svelte-check knows the types in markup, which this parser does not.
  {
    files: [...TESTS, '*.config.ts', '**/*.js', '**/*.svelte'],
    extends: [ts.configs.disableTypeChecked],
  },
  {
    files: [...TESTS, '**/*.js'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'off', 'max-lines': 'off' },
  },
  mayNotImport(['src-main/demo/**'], [...FEATURES, 'service', 'hosts', 'testing']),
  mayNotImport(
    FEATURES.map((feature) => `src-main/${feature}/**`),
    ['service', 'hosts', 'testing'],
  ),
  mayNotImport(['src-main/service/**'], ['hosts', 'testing']),
  mayNotImport(['src-main/hosts/**'], ['demo', ...FEATURES, 'testing']),
  {
    files: ['src-renderer/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: 'src-main/', message: 'Import from "#service" or "#vocabulary".' },
            {
              regex: '^#service$',
              allowTypeImports: true,
              message: 'Only its types may be used here.',
            },
          ],
        },
      ],
    },
  },
);

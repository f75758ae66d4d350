import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

const tests = ['**/*.test.ts', '**/*.test.tsx', '**/testing/**', 'e2e/**']

// Engines round these differently, and the simulation must give the same bits on all of them.
const inexactMath = 'sin cos tan asin acos atan atan2 exp log log2 log10 pow hypot cbrt random'.split(' ')

// `role.type === 'door'` and `switch (role.type)`.
const roleType = (at) =>
  `:matches(${['', '.expression'].flatMap((chain) => ['name', 'property.name'].map((name) => `[${at}${chain}.property.name='type'][${at}${chain}.object.${name}='role']`))})`
const noRoleNames = [
  `BinaryExpression[right.type='Literal']${roleType('left')}`,
  `SwitchStatement${roleType('discriminant')}`,
].map((selector) => ({ selector, message: "Ask for the role's traits or look, not for its name." }))

export default defineConfig(
  { ignores: ['out', 'dist', '.cache', 'resources', 'releases/*/', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-undef': 'off' } },
  {
    files: ['{core,main,preload,renderer,bench}/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: 'tsconfig.lint.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      'max-lines': ['error', 400],
    },
  },
  {
    files: ['core/**/*.ts'],
    ignores: tests,
    rules: {
      'no-restricted-properties': [
        'error',
        ...inexactMath.map((property) => ({
          object: 'Math',
          property,
          message: 'It differs between engines. See core/geometry/trig.ts.',
        })),
      ],
      'no-restricted-globals': ['error', { name: 'Date', message: 'The core counts ticks, never time.' }],
      'no-restricted-syntax': [
        'error',
        { selector: "BinaryExpression[operator='**']", message: 'It differs between engines. Multiply.' },
      ],
    },
  },
  {
    files: ['renderer/**/*.{ts,tsx}'],
    ignores: tests,
    rules: { 'no-restricted-syntax': ['error', ...noRoleNames] },
  },
  {
    files: ['renderer/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
)

import type { Format } from '../../core/format.ts';
import { builtInNames } from './built-in.ts';

export const behaviors = {
  name: 'behavior',
  claims: () => undefined,
  rules: {},
  check: () => ({ diagnostics: [], checked: [] }),
  behaviorNames: () => ({ complete: false, list: builtInNames, asksFor: () => undefined, clipOf: () => undefined }),
} satisfies Format;

export { evaluateBatch, evaluateVariables, variableFacts } from '../config-set/evaluate.ts';

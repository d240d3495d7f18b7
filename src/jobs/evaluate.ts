export { evaluateBatch, evaluateVariables, variableFacts } from '../formats/daf/answers/evaluate.ts';

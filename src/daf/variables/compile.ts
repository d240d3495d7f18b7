import type { Span } from '../../diagnostics/positions.ts';
import { quote } from '../../diagnostics/wording.ts';
import { GRAPH_TYPE_NAMES } from '../snapshot/graph.ts';
import { MAX_SNAPSHOT_TEXT } from '../snapshot/limits.ts';
import { callProbe, formProbe, graphProbe } from '../snapshot/probes.ts';
import type { GraphType } from '../snapshot/schemas.ts';
import { nameOf } from '../snapshot/world.ts';
import { partsOf, type Definition, type Operand, type Operation, type Source } from './definition.ts';
import { OPCODES, type Opcodes, type Output, type Program, type Slot, type Step } from './program.ts';

/** Turns names into slots and definitions into linked steps. Each chain is built from its end. */
export function compile(definitions: readonly Definition[]): Program {
  const slots: Slot[] = [];
  for (const definition of definitions) {
    slots.push({
      definition,
      onTarget: definition.subject === 'target',
      entry: compileDefinition(definition, slots),
      value: NaN,
      validIn: 0,
      caller: undefined,
      callerStep: undefined,
      callerValue: NaN,
      drawsBefore: 0,
      lowerBound: NaN,
    });
  }
  return { slots, outputs: outputsOf(slots), overlong: definitions.find(hasOverlongText) };
}

function hasOverlongText(definition: Definition): boolean {
  const texts = partsOf(definition).flatMap((part) => {
    return part.kind === 'form'
      ? part.form.text
      : part.kind === 'graph'
        ? part.name
        : part.kind === 'call'
          ? part.args.map(String)
          : [];
  });
  return [definition.name, ...texts].some((text) => text.length > MAX_SNAPSHOT_TEXT);
}

function compileDefinition(definition: Definition, slots: readonly Slot[]): Step {
  const { conditions, span } = definition;
  const post = definition.post.reduceRight<Step | undefined>((next, operation) => {
    return compileOperation(operation, next, slots);
  }, undefined);
  const onPass = compileSource(definition.value, 'value', post, slots);
  let entry = onPass;
  if (conditions.length > 0) {
    const otherwise = definition.else ?? { kind: 'literal', value: 0, ...span };
    entry = conditions.reduceRight(
      (next, condition) =>
        condition.kind === 'form'
          ? step('perk', condition, { kind: 'condition', next, onPass, form: formProbe(condition.form) })
          : step('test', condition, { kind: 'condition', next, onPass, ...compileOperand(condition, slots) }),
      compileSource(otherwise, 'else', undefined, slots),
    );
  }
  return definition.subject === 'target' ? step('requireTarget', span, { kind: 'target', next: entry }) : entry;
}

function compileSource(source: Source, kind: Step['kind'], next: Step | undefined, slots: readonly Slot[]): Step {
  switch (source.kind) {
    case 'form':
      return step('global', source, { kind, next, form: formProbe(source.form) });
    case 'graph':
      return step('graph', source, { kind, next, graph: graphProbe(source.name, source.type) });
    case 'call': {
      const { args, binding } = source;
      const call = callProbe(source.function, args, binding === 'needs-target');
      return step('call', source, { kind, next, call, binding: binding === 'any' ? undefined : binding });
    }
    default:
      return step('load', source, { kind, next, ...compileOperand(source, slots) });
  }
}

function compileOperation(operation: Operation, next: Step | undefined, slots: readonly Slot[]): Step {
  const operands = operation.operands.map((operand) => compileOperand(operand, slots));
  const fields = { kind: 'operation', next, ...operands.at(-1) } as const;
  if (operation.name !== 'clamp') return step(operation.name, operation, fields);
  const clamp = step('clamp', operation, { ...fields, lowerBound: operands[0]!.constant });
  return operands[0]!.callee ? step('holdLowerBound', operation, { next: clamp, ...operands[0] }) : clamp;
}

function compileOperand(operand: Operand, slots: readonly Slot[]): { constant?: number; callee?: Slot } {
  if (operand.kind === 'literal') return { constant: operand.value };
  const callee = slots[operand.definition.index]!;
  const { entry } = callee;
  return entry.opcode === OPCODES.load && !entry.callee && !entry.next ? { constant: entry.constant } : { callee };
}

function step(name: keyof Opcodes, span: Span, fields: Partial<Step>): Step {
  return {
    opcode: OPCODES[name],
    constant: fields.constant ?? 0,
    callee: fields.callee,
    next: fields.next,
    onPass: fields.onPass,
    lowerBound: fields.lowerBound,
    form: fields.form,
    graph: fields.graph,
    call: fields.call,
    binding: fields.binding,
    kind: fields.kind,
    span,
  };
}

function outputsOf(slots: readonly Slot[]): Output[] {
  const firstTypes = new Map<string, GraphType>();
  return slots.flatMap((slot) => {
    const { name, type, subject: on } = slot.definition;
    if (type === undefined) return [];
    const probe = graphProbe(name, type);
    const first = firstTypes.get(`${on} ${probe.key}`) ?? type;
    firstTypes.set(`${on} ${probe.key}`, first);
    const assumption = `The graph of ${nameOf(on)} has ${GRAPH_TYPE_NAMES[type]} variable named ${quote(name)}.`;
    return [{ slot, on, name, type, probe, contradicts: first === type ? undefined : first, assumption }];
  });
}

import { quote } from '../../../core/diagnostics/wording.ts';
import { MAX_SNAPSHOT_TEXT } from '../../../core/snapshot/limits.ts';
import { partsOf, type Definition } from './definition.ts';
import { outputsOf, type Output } from './outputs.ts';
import { compileRoutines, type Calculate } from './routines.ts';

/** Values, conditions and operations in a file that is evaluated. */
export const MAX_PARTS = 50_000;

/** A file that is compiled on first use. */
export class Program {
  readonly outputs: readonly Output[];
  /** How many values, conditions and operations it has. */
  readonly size: number;
  /** Why Loadstone does not evaluate it, though the game would: the end of a sentence about the file. */
  readonly pastLimit: string | undefined;
  readonly #definitions: readonly Definition[];
  #plain: Calculate | undefined = undefined;
  #traced: Calculate | undefined = undefined;

  constructor(definitions: readonly Definition[]) {
    this.outputs = outputsOf(definitions);
    this.size = sizeOf(definitions);
    this.pastLimit = limitPassedBy(definitions, this.size);
    this.#definitions = definitions;
  }

  routines(traced: boolean): Calculate {
    return traced
      ? (this.#traced ??= compileRoutines(this.#definitions, true))
      : (this.#plain ??= compileRoutines(this.#definitions, false));
  }
}

function sizeOf(definitions: readonly Definition[]): number {
  return definitions.reduce((sum, { conditions, post }) => sum + 1 + conditions.length + post.length, 0);
}

function limitPassedBy(definitions: readonly Definition[], size: number): string | undefined {
  if (size > MAX_PARTS) return `has more than ${MAX_PARTS} values, conditions and operations`;
  // Answers repeat names, so they would grow without bound.
  const overlong = definitions.find(hasOverlongText);
  return (
    overlong && `has a name or identifier of more than ${MAX_SNAPSHOT_TEXT} characters, in ${quote(overlong.name)}`
  );
}

function hasOverlongText(definition: Definition): boolean {
  const texts = partsOf(definition).flatMap((part) => {
    if (part.kind === 'call') return part.args.map(String);
    return part.kind === 'form' ? part.form.text : part.kind === 'graph' ? part.name : [];
  });
  return [definition.name, ...texts].some((text) => text.length > MAX_SNAPSHOT_TEXT);
}

import type { Span } from '../../../core/diagnostics/positions.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { atBuiltInType, readLiteral, readType } from './expressions.ts';
import type { Scanner } from './scanner.ts';
import { closeBlock, readBlock } from './statements.ts';
import type { Literal, Property, Routine, Script, Type, Variable, Word } from './tree.ts';
import { FALLOUT_FLAGS, FLAGS } from './words.ts';

const FLAGS_OF = { skyrim: FLAGS, fallout4: [...FLAGS, ...FALLOUT_FLAGS] } as const;
const OUTSIDE_HINT = 'A statement must be inside a function or an event.';

/** Reads a script's header and what it declares. */
export class MemberReader {
  readonly #tokens: Scanner;
  readonly #imports: Word[] = [];
  readonly #variables = new Map<string, Variable>();
  readonly #properties = new Map<string, Property>();
  readonly #structs = new Map<string, Variable[]>();
  readonly #states = new Map([['', new Map<string, Routine>()]]);
  readonly #inNamedStates = new Map<string, Routine>();
  readonly #routines: Routine[] = [];
  #autoState: Word | undefined;

  constructor(tokens: Scanner) {
    this.#tokens = tokens;
  }

  readScript(): Script {
    const tokens = this.#tokens;
    tokens.skipEmptyLines();
    tokens.expect('scriptname', 'ScriptName', 'A script starts with ScriptName and the name of its file.');
    const nameSpan = this.#here();
    const name = tokens.name('the name of the script');
    const parent = tokens.take('extends') ? tokens.name('the name of the script that it extends') : undefined;
    this.#endHeader();
    while (!tokens.at('<end>')) this.#readMember();
    return {
      dialect: tokens.dialect,
      name,
      nameSpan,
      parent,
      imports: this.#imports,
      variables: this.#variables,
      properties: this.#properties,
      structs: this.#structs,
      states: this.#states,
      inNamedStates: this.#inNamedStates,
      autoState: this.#autoState,
      routines: this.#routines,
    };
  }

  #readMember(): void {
    const tokens = this.#tokens;
    const { start } = tokens;
    if (tokens.take('import')) {
      this.#imports.push(tokens.name('the name of a script'));
      return tokens.endLine();
    }
    if (tokens.take('customevent')) {
      tokens.name('a name for the event');
      return tokens.endLine();
    }
    if (tokens.at('auto') || tokens.at('state')) return this.#readState();
    if (tokens.at('struct')) return this.#readStruct();
    if (tokens.at('group')) return this.#readGroup();
    const type = this.#atType() ? readType(tokens) : undefined;
    if (tokens.at('function') || (!type && tokens.at('event')))
      return this.#addRoutine('', this.#readRoutine(start, type));
    if (!type) {
      const isCloser = tokens.kind.startsWith('end');
      tokens.unexpected(
        'a variable, property, function, event or state',
        isCloser ? 'Nothing is open here for it to close.' : OUTSIDE_HINT,
      );
    } else if (tokens.at('property')) this.#readProperty(start, type);
    else {
      if (['=', '(', '.'].includes(tokens.kind)) tokens.unexpected('a name, Property or Function', OUTSIDE_HINT);
      const variable = this.#readVariable(start, type, 'a name, Property or Function');
      this.#variables.set(variable.name.key, { ...variable, isFixed: this.#readFlags().includes('const') });
      tokens.skipEmptyLines();
    }
  }

  #readVariable(start: number, type: Type, wanted: string): Variable {
    const tokens = this.#tokens;
    const name = tokens.name(wanted);
    const value = tokens.take('=') ? this.#readValue() : undefined;
    return { start, end: tokens.previousEnd, type, name, value, isFixed: false };
  }

  #readValue(): Literal {
    const hint = 'Only a literal may stand here. Work out any other value in a function, such as OnInit.';
    return readLiteral(this.#tokens) ?? this.#tokens.unexpected('a number, a string, True, False or None', hint);
  }

  #readProperty(start: number, type: Type): void {
    const tokens = this.#tokens;
    const opener = this.#here();
    tokens.expect('property', 'Property');
    const variable = this.#readVariable(start, type, 'a name for the property');
    const flags = this.#endHeader();
    const isFixed = flags.includes('autoreadonly');
    const isAuto = isFixed || flags.includes('auto');
    const accessors: Routine[] = [];
    if (!isAuto) {
      const hint = `The property ${variable.name.text} needs Auto, or its own functions and EndProperty.`;
      do accessors.push(this.#readFunction('the property’s Get or Set function', hint));
      while (accessors.length < 2 && (this.#atType() || tokens.at('function')));
      closeBlock(tokens, 'EndProperty', opener);
    }
    const [get, set] = ['get', 'set'].map((key) => accessors.find(({ name }) => name.key === key));
    this.#properties.set(variable.name.key, { ...variable, isFixed, isAuto, get, set });
  }

  #readFunction(wanted: string, hint?: string): Routine {
    const tokens = this.#tokens;
    const { start } = tokens;
    const type = this.#atType() ? readType(tokens) : undefined;
    if (!tokens.at('function')) tokens.unexpected(wanted, hint);
    return this.#readRoutine(start, type);
  }

  #readRoutine(start: number, returns: Type | undefined): Routine {
    const tokens = this.#tokens;
    const opener = this.#here();
    const isEvent = tokens.at('event');
    tokens.next();
    let name = tokens.name(`a name for the ${isEvent ? 'event' : 'function'}`);
    if (isEvent && tokens.dialect === 'fallout4' && tokens.take('.')) {
      const event = tokens.name('the name of the event');
      name = { text: `${name.text}.${event.text}`, key: `${name.key}.${event.key}` };
    }
    tokens.expect('(');
    const parameters: Variable[] = [];
    if (!tokens.at(')')) {
      do
        parameters.push(
          this.#readVariable(
            tokens.start,
            readType(tokens, 'the type of a parameter'),
            'a name after the parameter’s type',
          ),
        );
      while (tokens.take(','));
    }
    tokens.expect(')', 'a comma or ")"');
    const end = tokens.previousEnd;
    const flags = this.#endHeader();
    const body = flags.includes('native') ? undefined : readBlock(tokens);
    if (body) closeBlock(tokens, isEvent ? 'EndEvent' : 'EndFunction', opener);
    const isGlobal = flags.includes('global');
    const routine = { start, end, name, isEvent, isGlobal, returns, parameters: parameters.slice(), body };
    this.#routines.push(routine);
    return routine;
  }

  #addRoutine(state: string, routine: Routine): void {
    if (state && !this.#inNamedStates.has(routine.name.key)) this.#inNamedStates.set(routine.name.key, routine);
    this.#states.set(state, (this.#states.get(state) ?? new Map<string, Routine>()).set(routine.name.key, routine));
  }

  #readState(): void {
    const tokens = this.#tokens;
    const isAuto = tokens.take('auto');
    const opener = this.#here();
    tokens.expect('state', 'State');
    const name = tokens.name('a name for the state');
    if (isAuto) this.#autoState = name;
    tokens.endLine();
    while (this.#atType() || tokens.at('function') || tokens.at('event')) {
      const hint = 'A state holds only functions and events.';
      this.#addRoutine(
        name.key,
        tokens.at('event') ? this.#readRoutine(tokens.start, undefined) : this.#readFunction('Function', hint),
      );
    }
    closeBlock(tokens, 'EndState', opener);
  }

  #readStruct(): void {
    const tokens = this.#tokens;
    const opener = this.#here();
    tokens.next();
    const members: Variable[] = [];
    this.#structs.set(tokens.name('a name for the struct').key, members);
    tokens.endLine();
    while (this.#atType()) {
      members.push(this.#readVariable(tokens.start, readType(tokens), 'a name for the member'));
      this.#endHeader();
    }
    closeBlock(tokens, 'EndStruct', opener);
  }

  #readGroup(): void {
    const tokens = this.#tokens;
    const opener = this.#here();
    tokens.next();
    tokens.name('a name for the group');
    this.#endHeader();
    while (this.#atType()) this.#readProperty(tokens.start, readType(tokens));
    closeBlock(tokens, 'EndGroup', opener);
  }

  /** Flags, the line's end, and any documentation. Gives the flags. */
  #endHeader(): string[] {
    const tokens = this.#tokens;
    const flags = this.#readFlags(true);
    tokens.skipEmptyLines();
    if (tokens.take('<documentation>')) tokens.endLine();
    return flags;
  }

  #readFlags(mayBeDocumented = false): string[] {
    const tokens = this.#tokens;
    const known = FLAGS_OF[tokens.dialect];
    const flags: string[] = [];
    for (; !tokens.atLineEnd() && !(mayBeDocumented && tokens.at('<documentation>')); tokens.next()) {
      const word = /^(?:<name>|[a-z]+)$/.test(tokens.kind) ? tokens.word : undefined;
      if (word && known.includes(word.key)) flags.push(word.key);
      else
        tokens.unexpected(
          'a flag or the end of the line',
          word &&
            didYouMean(
              word.text,
              FLAGS_OF.fallout4.filter((flag) => flag !== word.key),
            ),
        );
    }
    return flags;
  }

  #atType(): boolean {
    return this.#tokens.at('<name>') || atBuiltInType(this.#tokens);
  }

  #here(): Span {
    return { start: this.#tokens.start, end: this.#tokens.end };
  }
}

import { LoadstoneError } from '../../diagnostics/errors.ts';
import { LineIndex, type Span } from '../../diagnostics/positions.ts';
import { quote } from '../../diagnostics/wording.ts';
import { MAX_INSTALLER_OPTIONS } from '../limits.ts';
import { cleanFolder } from '../paths.ts';
import type { InstallerGroup, InstallerOption } from '../schemas.ts';
import { childOf, childrenOf, invalidInstaller, parseXml, type Element } from './xml.ts';

export type Condition =
  | { readonly kind: 'all' | 'any'; readonly parts: readonly Condition[] }
  | { readonly kind: 'flag'; readonly name: string; readonly value: string }
  | { readonly kind: 'file'; readonly file: string; readonly state: string }
  | { readonly kind: 'version' };

/** A `<file>` or a `<folder>`. */
export interface Copy {
  readonly folder: boolean;
  readonly source: string;
  /** Of a file, with its name. */
  readonly destination: string;
  readonly priority: number;
  /** When it is installed though its option was not chosen. */
  readonly unchosen: 'always' | 'if-usable' | 'never';
  readonly span: Span;
}

export interface Option {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly copies: readonly Copy[];
  readonly flags: readonly (readonly [name: string, value: string])[];
  readonly defaultType: InstallerOption['type'];
  /** The first that holds gives its type. */
  readonly types: readonly { readonly condition: Condition; readonly type: InstallerOption['type'] }[];
}

export interface Group {
  readonly name: string;
  readonly type: InstallerGroup['type'];
  readonly options: readonly Option[];
}

export interface Step {
  readonly name: string;
  readonly visible: Condition;
  readonly groups: readonly Group[];
}

export interface ConditionalCopies {
  readonly condition: Condition;
  readonly copies: readonly Copy[];
}

export interface ModuleConfig {
  readonly name: string;
  readonly required: readonly Copy[];
  readonly steps: readonly Step[];
  readonly conditional: readonly ConditionalCopies[];
}

const GROUP_TYPES = new Map<string, Group['type']>([
  ['SelectExactlyOne', 'exactly-one'],
  ['SelectAtMostOne', 'at-most-one'],
  ['SelectAtLeastOne', 'at-least-one'],
  ['SelectAll', 'all'],
  ['SelectAny', 'any'],
]);

const OPTION_TYPES = new Map<string, InstallerOption['type']>([
  ['Required', 'required'],
  ['Recommended', 'recommended'],
  ['Optional', 'optional'],
  ['CouldBeUsable', 'could-be-usable'],
  ['NotUsable', 'not-usable'],
]);

const MAX_NAME_LENGTH = 200;

export function readModuleConfig(text: string): ModuleConfig {
  return new ConfigReader(text).read();
}

class ConfigReader {
  readonly #text: string;
  readonly #ids = new Map<string, number>();
  #count = 0;

  constructor(text: string) {
    this.#text = text;
  }

  read(): ModuleConfig {
    const config = parseXml(this.#text);
    if (config.name !== 'config') throw this.#fault(config, 'Its top element must be <config>.');
    return {
      name: childOf(config, 'modulename')?.text ?? '',
      required: this.#copies(childOf(config, 'requiredinstallfiles')),
      steps: inOrder(childOf(config, 'installsteps'), 'installstep').map((step) => this.#step(step)),
      conditional: patternsOf(childOf(config, 'conditionalfileinstalls')).map((pattern) => ({
        condition: conditionOf(childOf(pattern, 'dependencies')),
        copies: this.#copies(childOf(pattern, 'files')),
      })),
    };
  }

  #step(step: Element): Step {
    const groups = inOrder(childOf(step, 'optionalfilegroups'), 'group').map((group) => ({
      name: nameOf(group),
      type: this.#oneOf(group, 'type', GROUP_TYPES),
      options: inOrder(childOf(group, 'plugins'), 'plugin').map((plugin) =>
        this.#option(plugin, [step, group, plugin].map(nameOf).join('/')),
      ),
    }));
    return { name: nameOf(step), visible: conditionOf(childOf(step, 'visible')), groups };
  }

  #option(plugin: Element, id: string): Option {
    if (++this.#count > MAX_INSTALLER_OPTIONS) {
      throw new LoadstoneError('limit-exceeded', `The installer has more than ${MAX_INSTALLER_OPTIONS} options.`);
    }
    const repeat = (this.#ids.get(id) ?? 0) + 1;
    this.#ids.set(id, repeat);
    const descriptor = childOf(plugin, 'typedescriptor');
    const dependent = childOf(descriptor, 'dependencytype');
    const typeOf = (type: Element | undefined): InstallerOption['type'] =>
      type ? this.#oneOf(type, 'name', OPTION_TYPES) : 'optional';
    return {
      id: repeat > 1 ? `${id} #${repeat}` : id,
      name: nameOf(plugin),
      description: childOf(plugin, 'description')?.text ?? '',
      copies: this.#copies(childOf(plugin, 'files')),
      flags: childrenOf(childOf(plugin, 'conditionflags'), 'flag').map((flag) => [
        flag.attributes.get('name') ?? '',
        flag.text,
      ]),
      defaultType: typeOf(childOf(descriptor, 'type') ?? childOf(dependent, 'defaulttype')),
      types: patternsOf(dependent).map((pattern) => ({
        condition: conditionOf(childOf(pattern, 'dependencies')),
        type: typeOf(childOf(pattern, 'type')),
      })),
    };
  }

  #copies(list: Element | undefined): Copy[] {
    const elements = list?.children.filter(({ name }) => name === 'file' || name === 'folder') ?? [];
    // An empty source is how installers write an option that installs nothing.
    return elements.filter(({ attributes }) => attributes.get('source')).map((element) => this.#copy(element));
  }

  #copy(element: Element): Copy {
    const { attributes, span } = element;
    const folder = element.name === 'folder';
    const source = this.#path(element, attributes.get('source')!);
    let destination = attributes.get('destination') ?? source;
    if (!folder && /(^|[\\/])\.?$/.test(destination)) destination += `/${source.slice(source.lastIndexOf('/') + 1)}`;
    const isSet = (name: string): boolean => /^(true|1)$/i.test(attributes.get(name) ?? '');
    return {
      folder,
      source,
      destination: this.#path(element, destination),
      priority: Number(attributes.get('priority')) || 0,
      unchosen: isSet('alwaysinstall') ? 'always' : isSet('installifusable') ? 'if-usable' : 'never',
      span,
    };
  }

  #path(element: Element, written: string): string {
    try {
      return cleanFolder(written.replace(/^[\\/]+/, ''));
    } catch (error) {
      throw this.#fault(element, (error as Error).message);
    }
  }

  #oneOf<Value>(element: Element, attribute: string, values: ReadonlyMap<string, Value>): Value {
    const written = element.attributes.get(attribute) ?? '';
    for (const [name, value] of values) if (name.toLowerCase() === written.toLowerCase()) return value;
    throw this.#fault(element, `${quote(written)} is not one of ${[...values.keys()].join(', ')}.`);
  }

  #fault(element: Element, reason: string): LoadstoneError {
    return invalidInstaller(reason, new LineIndex(this.#text).rangeOf(element.span).line);
  }
}

function nameOf(element: Element): string {
  return (element.attributes.get('name') ?? '').slice(0, MAX_NAME_LENGTH).toWellFormed();
}

function patternsOf(parent: Element | undefined): Element[] {
  return childrenOf(childOf(parent, 'patterns'), 'pattern');
}

/** A list is sorted by name unless it says `order="Explicit"`. That decides which option is first, and so the default. */
function inOrder(list: Element | undefined, name: string): Element[] {
  const elements = childrenOf(list, name);
  const order = list?.attributes.get('order')?.toLowerCase();
  if (order === 'explicit') return elements;
  const direction = order === 'descending' ? -1 : 1;
  return elements.sort((a, b) => direction * (nameOf(a) < nameOf(b) ? -1 : nameOf(a) > nameOf(b) ? 1 : 0));
}

function conditionOf(element: Element | undefined): Condition {
  if (!element) return { kind: 'all', parts: [] };
  const attribute = (name: string): string => element.attributes.get(name) ?? '';
  if (element.name === 'flagdependency') return { kind: 'flag', name: attribute('flag'), value: attribute('value') };
  if (element.name === 'filedependency') {
    return { kind: 'file', file: attribute('file'), state: attribute('state').toLowerCase() };
  }
  if (element.name.endsWith('dependency')) return { kind: 'version' };
  const parts = element.children.map(conditionOf);
  return { kind: attribute('operator').toLowerCase() === 'or' && parts.length > 0 ? 'any' : 'all', parts };
}

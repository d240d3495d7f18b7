import { LoadstoneError } from '../../diagnostics/errors.ts';
import { LineIndex, type Span } from '../../diagnostics/positions.ts';
import type { Place } from '../../diagnostics/schemas.ts';
import { quote } from '../../diagnostics/wording.ts';
import { MAX_INSTALLER_OPTIONS } from '../limits.ts';
import { cleanFolder } from '../paths.ts';
import type { InstallerGroup, InstallerOption } from '../schemas.ts';
import { childOf, childrenOf, invalidInstaller, parseXml, type Element } from './xml.ts';

export type Condition =
  | Compound
  | { readonly kind: 'flag'; readonly name: string; readonly value: string; readonly span: Span }
  | { readonly kind: 'file'; readonly file: string; readonly state: string }
  | { readonly kind: 'version' };

interface Compound {
  readonly kind: 'all' | 'any';
  readonly parts: readonly Condition[];
}

/** A `<file>` or a `<folder>`. */
export interface Copy {
  readonly folder: boolean;
  readonly source: string;
  /** Of a file, with its name. */
  readonly destination: string;
  readonly priority: number;
  /** The attribute with which Vortex installs it though its option was not chosen. */
  readonly unchosen: 'alwaysInstall' | 'installIfUsable' | undefined;
  /** The id of its option, if it has one. */
  readonly option: string | undefined;
  /** Its opening tag, and where that stands. */
  readonly tag: string;
  readonly span: Span;
  readonly place: Place;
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
  /** The elements that the schema demands, and it does not have. */
  readonly lacks: readonly string[];
  readonly span: Span;
}

export interface Group {
  readonly name: string;
  readonly type: InstallerGroup['type'];
  readonly options: readonly Option[];
  readonly span: Span;
}

export interface Step {
  readonly name: string;
  readonly visible: Compound;
  readonly groups: readonly Group[];
  readonly span: Span;
}

export interface ConditionalCopies {
  readonly condition: Condition;
  readonly copies: readonly Copy[];
  readonly span: Span;
}

export interface ModuleConfig {
  readonly name: string;
  readonly required: readonly Copy[];
  readonly steps: readonly Step[];
  readonly conditional: readonly ConditionalCopies[];
  /** What must hold for it to start. */
  readonly dependencies: Condition;
  readonly dependenciesSpan: Span | undefined;
  /** Groups directly under `<config>`, as in the old schema. */
  readonly oldGroups: { readonly span: Span; readonly copies: readonly Copy[] } | undefined;
  /** Where it gives `xsi` an `https` address. */
  readonly httpsNamespace: Span | undefined;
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

export function readModuleConfig(text: string, path: string): ModuleConfig {
  return new ConfigReader(text, path).read();
}

export function optionsIn({ steps }: ModuleConfig): Option[] {
  return steps.flatMap(({ groups }) => groups.flatMap((group) => group.options));
}

export function copiesIn(config: ModuleConfig): Copy[] {
  return [...config.required, ...[...optionsIn(config), ...config.conditional].flatMap(({ copies }) => copies)];
}

export function isSingle({ type }: Group): boolean {
  return type === 'exactly-one' || type === 'at-most-one';
}

/** The parts that must all hold for a condition to. */
export function neededBy(condition: Condition): Condition[] {
  const isAll = condition.kind === 'all' || (condition.kind === 'any' && condition.parts.length === 1);
  return isAll ? condition.parts.flatMap(neededBy) : [condition];
}

class ConfigReader {
  readonly #text: string;
  readonly #path: string;
  readonly #lines: LineIndex;
  readonly #ids = new Map<string, number>();
  #count = 0;

  constructor(text: string, path: string) {
    this.#text = text;
    this.#path = path;
    this.#lines = new LineIndex(text);
  }

  read(): ModuleConfig {
    const config = parseXml(this.#text);
    if (config.name !== 'config') throw this.#fault(config, 'Its top element must be <config>.');
    const [dependencies, oldGroups] = [childOf(config, 'moduledependencies'), childOf(config, 'optionalfilegroups')];
    const oldOptions = childrenOf(oldGroups, 'group').flatMap((group) =>
      childrenOf(childOf(group, 'plugins'), 'plugin'),
    );
    const topTag = this.#text.slice(config.span.start, config.span.end);
    return {
      dependencies: compoundOf(dependencies),
      dependenciesSpan: dependencies?.span,
      oldGroups: oldGroups && {
        span: oldGroups.span,
        copies: oldOptions.flatMap((plugin) => this.#copies(childOf(plugin, 'files'))),
      },
      httpsNamespace: /\sxmlns:xsi\s*=\s*["']https:/i.test(topTag) ? config.span : undefined,
      name: childOf(config, 'modulename')?.text ?? '',
      required: this.#copies(childOf(config, 'requiredinstallfiles')),
      steps: inOrder(childOf(config, 'installsteps'), 'installstep').map((step) => this.#step(step)),
      conditional: patternsOf(childOf(config, 'conditionalfileinstalls')).map((pattern) => ({
        condition: conditionOf(childOf(pattern, 'dependencies')),
        copies: this.#copies(childOf(pattern, 'files')),
        span: pattern.span,
      })),
    };
  }

  #step(step: Element): Step {
    const groups = inOrder(childOf(step, 'optionalfilegroups'), 'group').map((group) => ({
      name: nameOf(group),
      span: group.span,
      type: this.#oneOf(group, 'type', GROUP_TYPES),
      options: inOrder(childOf(group, 'plugins'), 'plugin').map((plugin) =>
        this.#option(plugin, [step, group, plugin].map(nameOf).join('/')),
      ),
    }));
    return { name: nameOf(step), visible: compoundOf(childOf(step, 'visible')), groups, span: step.span };
  }

  #option(plugin: Element, written: string): Option {
    if (++this.#count > MAX_INSTALLER_OPTIONS) {
      throw new LoadstoneError('limit-exceeded', `The installer has more than ${MAX_INSTALLER_OPTIONS} options.`);
    }
    const repeat = (this.#ids.get(written) ?? 0) + 1;
    this.#ids.set(written, repeat);
    const id = repeat > 1 ? `${written} #${repeat}` : written;
    const descriptor = childOf(plugin, 'typedescriptor');
    const dependent = childOf(descriptor, 'dependencytype');
    const typeOf = (type: Element | undefined): InstallerOption['type'] =>
      type ? this.#oneOf(type, 'name', OPTION_TYPES) : 'optional';
    return {
      id,
      span: plugin.span,
      lacks: ['description', 'typeDescriptor'].filter((name) => !childOf(plugin, name.toLowerCase())),
      name: nameOf(plugin),
      description: childOf(plugin, 'description')?.text ?? '',
      copies: this.#copies(childOf(plugin, 'files'), id),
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

  #copies(list: Element | undefined, option?: string): Copy[] {
    const elements = list?.children.filter(({ name }) => name === 'file' || name === 'folder') ?? [];
    // An empty source is how installers write an option that installs nothing.
    return elements.filter(({ attributes }) => attributes.get('source')).map((element) => this.#copy(element, option));
  }

  #copy(element: Element, option: string | undefined): Copy {
    const { attributes, span } = element;
    const folder = element.name === 'folder';
    const source = this.#pathOf(element, attributes.get('source')!);
    let destination = attributes.get('destination') ?? source;
    if (!folder && /(^|[\\/])\.?$/.test(destination)) destination += `/${source.slice(source.lastIndexOf('/') + 1)}`;
    const isSet = (name: string): boolean => /^(true|1)$/i.test(attributes.get(name.toLowerCase()) ?? '');
    return {
      folder,
      source,
      destination: this.#pathOf(element, destination),
      priority: Number(attributes.get('priority')) || 0,
      unchosen: (['alwaysInstall', 'installIfUsable'] as const).find(isSet),
      option,
      tag: this.#text.slice(span.start, span.end),
      span,
      place: { path: this.#path, ...this.#lines.rangeOf(span) },
    };
  }

  #pathOf(element: Element, written: string): string {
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
    return invalidInstaller(reason, this.#lines.rangeOf(element.span).line);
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
  if (element.name === 'flagdependency')
    return { kind: 'flag', name: attribute('flag'), value: attribute('value'), span: element.span };
  if (element.name === 'filedependency') {
    return { kind: 'file', file: attribute('file'), state: attribute('state').toLowerCase() };
  }
  if (element.name.endsWith('dependency')) return { kind: 'version' };
  return compoundOf(element);
}

/** An `Or` with no children is false, in both managers. */
function compoundOf(element: Element | undefined): Compound {
  const isOr = element?.attributes.get('operator')?.toLowerCase() === 'or';
  return { kind: isOr ? 'any' : 'all', parts: element?.children.map(conditionOf) ?? [] };
}

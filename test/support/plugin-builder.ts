import { deflateSync } from 'node:zlib';
import { PERSPECTIVES, SUBGRAPH_ROLES } from '../../src/core/forms/races.ts';

/** A number is a local ID of the plugin itself. A text, `0x12EB7~Skyrim.esm`, names a master, which is added. */
export type Form = number | string;

export interface ConditionSpec {
  function: number;
  /** A number is written as an integer, `{float}` as a float, `{form}` or a text as a FormID. */
  args?: (number | string | { form: Form } | { float: number } | { text: string })[];
  /** `==` unless given. */
  operator?: '==' | '!=' | '>' | '>=' | '<' | '<=';
  /** 1 unless given. */
  value?: number;
  global?: Form;
  or?: boolean;
  swap?: boolean;
  aliases?: boolean;
  /** 0 Subject, 1 Target, 2 `reference`, 3 combat target and so on. */
  runOn?: number;
  reference?: Form;
}

export interface EntrySpec {
  /** `weapon`, in the third person, unless given. */
  role?: (typeof SUBGRAPH_ROLES)[number] | number;
  perspective?: (typeof PERSPECTIVES)[number] | number;
  behavior?: string;
  paths?: string[];
  actor?: Form[];
  target?: Form[];
}

export interface RecordSpec {
  type: string;
  id: Form;
  editorId?: string;
  keywords?: Form[];
  deleted?: boolean;
  compressed?: boolean;
  /** Of a REFR or ACHR. */
  base?: Form;
  /** Of a GLOB. */
  value?: number;
  /** Of a PERK. */
  conditions?: ConditionSpec[];
  entryConditions?: ConditionSpec[];
  /** Of an NPC_ or a RACE. */
  template?: Form;
  /** Of an NPC_. */
  race?: Form;
  inheritsKeywords?: boolean;
  /** Of a RACE. */
  addsTo?: Form;
  playable?: boolean;
  skeleton?: string;
  project?: string;
  entries?: EntrySpec[];
  /** Written last, as they are. */
  fields?: Buffer[];
}

export interface PluginOptions {
  game?: 'skyrim' | 'fallout4';
  version?: number;
  masters?: string[];
  master?: boolean;
  light?: boolean;
  description?: string;
  /** The header's count, if it is to be wrong. */
  count?: number;
}

export const DEFAULT_BEHAVIOR = 'Actors\\Character\\Behaviors\\WeaponBehavior.hkx';

export const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const letters = (text: string) => Buffer.from(text, 'latin1');

/** A text gets its NUL, and data past 65,535 bytes its XXXX. */
export function field(type: string, content: Buffer | string = Buffer.alloc(0)): Buffer {
  const data = typeof content === 'string' ? letters(`${content}\0`) : content;
  if (data.length <= 0xffff) return Buffer.concat([letters(type), u16(data.length), data]);
  return Buffer.concat([field('XXXX', u32(data.length)), letters(type), u16(0), data]);
}

export function record(type: string, formId: number, fields: Buffer[], flags = 0, formVersion = 44) {
  let data = Buffer.concat(fields);
  if (flags & 0x40000) data = Buffer.concat([u32(data.length), deflateSync(data)]);
  return Buffer.concat([letters(type), u32(data.length, flags, formId, 0), u16(formVersion, 0), data]);
}

export function groupHeader(label: string, contentBytes: number) {
  return Buffer.concat([letters('GRUP'), u32(contentBytes + 24), letters(label), u32(0, 0, 0)]);
}

export function group(label: string, content: Buffer[]) {
  const data = Buffer.concat(content);
  return Buffer.concat([groupHeader(label, data.length), data]);
}

export function pluginHeader({ game, version, masters = [], master, light, description, count = 0 }: PluginOptions) {
  const fields = [
    field('HEDR', Buffer.concat([f32(version ?? (game === 'fallout4' ? 1 : 1.7)), u32(count, 0x800)])),
    ...(description === undefined ? [] : [field('SNAM', description)]),
    ...masters.flatMap((name) => [field('MAST', name), field('DATA', u32(0, 0))]),
  ];
  return record('TES4', 0, fields, (master ? 1 : 0) | (light ? 0x200 : 0), game === 'fallout4' ? 131 : 44);
}

/** A Skyrim plugin, such as `buildPlugin([{ type: 'GLOB', id: 0x800, editorId: 'Speed', value: 2 }])`. */
export function buildPlugin(records: RecordSpec[], options: PluginOptions = {}) {
  const masters = [...(options.masters ?? [])];
  const formId = (form: Form) => {
    if (typeof form === 'number') return masters.length * 0x1000000 + form;
    const [id, master] = form.split('~') as [string, string];
    if (!masters.includes(master)) masters.push(master);
    return masters.indexOf(master) * 0x1000000 + parseInt(id, 16);
  };
  const write = (spec: RecordSpec) => {
    const flags = (spec.deleted ? 0x20 : 0) | (spec.compressed ? 0x40000 : 0);
    return record(spec.type, formId(spec.id), fieldsOf(spec, formId), flags, options.game === 'fallout4' ? 131 : 44);
  };
  // A first pass finds the masters, whose number decides the plugin's own FormIDs.
  records.forEach(write);
  const types = [...new Set(records.map(({ type }) => type))];
  const groups = types.map((type) => group(type, records.filter((spec) => spec.type === type).map(write)));
  return Buffer.concat([pluginHeader({ count: records.length + groups.length, ...options, masters }), ...groups]);
}

export function buildFallout4Plugin(records: RecordSpec[], options: PluginOptions = {}) {
  return buildPlugin(records, { ...options, game: 'fallout4' });
}

function fieldsOf(spec: RecordSpec, formId: (form: Form) => number) {
  const link = (type: string, form?: Form) => (form === undefined ? [] : [field(type, u32(formId(form)))]);
  const conditions = (list: ConditionSpec[] = []) => list.flatMap((condition) => conditionFields(condition, formId));
  const fields = spec.editorId === undefined ? [] : [field('EDID', spec.editorId)];
  const { keywords, value, entryConditions, playable, skeleton, project } = spec;
  if (keywords) fields.push(field('KSIZ', u32(keywords.length)), field('KWDA', u32(...keywords.map(formId))));
  if (value !== undefined) fields.push(field('FNAM', letters('f')), field('FLTV', f32(value)));
  fields.push(...link('NAME', spec.base), ...conditions(spec.conditions));
  if (entryConditions) fields.push(field('PRKE', Buffer.of(2, 0, 0)), ...conditions(entryConditions), field('PRKF'));
  if (spec.type === 'NPC_') {
    fields.push(field('ACBS', Buffer.concat([Buffer.alloc(18), u16(spec.inheritsKeywords ? 0x1000 : 0, 0, 0)])));
    fields.push(...link('TPLT', spec.template), ...link('RNAM', spec.race));
  }
  if (spec.type === 'RACE') {
    const bySex = (type: string, path: string) => [field('MNAM'), field(type, path), field('FNAM'), field(type, path)];
    if (playable !== undefined) fields.push(field('DATA', Buffer.concat([Buffer.alloc(32), u32(Number(playable))])));
    if (skeleton) fields.push(...bySex('ANAM', skeleton));
    if (project) fields.push(field('NAM1'), ...bySex('MODL', 'Body.egt'), field('NAM3'), ...bySex('MODL', project));
    fields.push(...link('SRAC', spec.template), ...link('SADD', spec.addsTo));
    for (const { role = 'weapon', perspective = 'third', behavior = DEFAULT_BEHAVIOR, ...entry } of spec.entries ??
      []) {
      const roleNumber = typeof role === 'number' ? role : SUBGRAPH_ROLES.indexOf(role);
      const perspectiveNumber = typeof perspective === 'number' ? perspective : PERSPECTIVES.indexOf(perspective);
      fields.push(
        ...(entry.actor ?? []).flatMap((keyword) => link('SAKD', keyword)),
        field('SGNM', behavior),
        ...(entry.paths ?? []).map((path) => field('SAPT', path)),
        ...(entry.target ?? []).flatMap((keyword) => link('STKD', keyword)),
        field('SRAF', u16(roleNumber, perspectiveNumber)),
      );
    }
  }
  return [...fields, ...(spec.fields ?? [])];
}

function conditionFields(spec: ConditionSpec, formId: (form: Form) => number) {
  const { args = [], operator = '==', value = 1, global, reference } = spec;
  const flags = (spec.or ? 1 : 0) | (spec.aliases ? 2 : 0) | (global === undefined ? 0 : 4) | (spec.swap ? 0x10 : 0);
  const texts: Buffer[] = [];
  const parameters = [args[0] ?? 0, args[1] ?? 0].map((arg, position) => {
    if (typeof arg !== 'object') return u32(typeof arg === 'string' ? formId(arg) : arg);
    if ('form' in arg) return u32(formId(arg.form));
    if ('float' in arg) return f32(arg.float);
    texts.push(field(`CIS${position + 1}`, arg.text));
    return u32(0);
  });
  // Real files have garbage in their padding too.
  const data = [
    Buffer.of((['==', '!=', '>', '>=', '<', '<='].indexOf(operator) << 5) | flags, 0xcd, 0xcd, 0xcd),
    global === undefined ? f32(value) : u32(formId(global)),
    u16(spec.function, 0xcdcd),
    ...parameters,
    u32(spec.runOn ?? (reference === undefined ? 0 : 2), reference === undefined ? 0 : formId(reference), -1),
  ];
  return [field('CTDA', Buffer.concat(data)), ...texts];
}

/** A `.ba2` with these names, and filler where the files would be. */
export function buildGameArchive(paths: string[]) {
  const filler = Buffer.alloc(36 * paths.length);
  const header = [letters('BTDX'), u32(1), letters('GNRL'), u32(paths.length, 24 + filler.length, 0)];
  return Buffer.concat([...header, filler, ...paths.flatMap((path) => [u16(path.length), letters(path)])]);
}

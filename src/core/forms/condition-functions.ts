import { CALLABLE, PERK_ENTRY_POINT, UNSUPPORTED } from './condition-function-table.ts';

export interface FunctionParameter {
  /** Such as `ObjectRef`, `Quest` or `Axis`. */
  readonly type: string;
  /** `other` is neither a form nor a number, so DAF cannot pass it. */
  readonly takes: 'form' | 'number' | 'other';
  readonly optional: boolean;
  /** The record types that a form is meant to have. Undefined where too many fit to list. */
  readonly recordTypes: readonly string[] | undefined;
}

export interface ConditionFunction {
  readonly id: number;
  readonly name: string;
  readonly parameters: readonly FunctionParameter[];
  readonly support: 'ok' | 'unsupported' | 'perk-entry-point';
}

const FORM_PARAMETERS = new Map<string, string[] | undefined>(
  Object.entries({
    ObjectRef: ['REFR', 'ACHR', 'PMIS', 'PARW', 'PGRE', 'PBEA', 'PFLA', 'PCON', 'PBAR', 'PHZD'],
    Actor: ['ACHR'],
    ActorBase: ['NPC_'],
    AssociationType: ['ASTP'],
    BaseObject: undefined,
    Cell: ['CELL'],
    Class: ['CLAS'],
    EncounterZone: ['ECZN'],
    EquipSlot: ['EQUP'],
    Faction: ['FACT'],
    FormList: ['FLST'],
    Furniture: ['FURN', 'FLST'],
    Global: ['GLOB'],
    Idle: ['IDLE'],
    Item: undefined,
    Keyword: ['KYWD'],
    Knowable: ['MGEF', 'WOOP', 'ENCH'],
    Location: ['LCTN'],
    MagicEffect: ['MGEF'],
    MagicItem: ['SPEL', 'ENCH', 'ALCH', 'INGR', 'SCRL'],
    Owner: ['FACT', 'NPC_'],
    Package: ['PACK'],
    Perk: ['PERK'],
    Quest: ['QUST'],
    Race: ['RACE'],
    RefType: ['LCRT'],
    Region: ['REGN'],
    Scene: ['SCEN'],
    Shout: ['SHOU'],
    VoiceType: ['VTYP', 'FLST'],
    Weather: ['WTHR'],
    Worldspace: ['WRLD', 'FLST'],
  }),
);

const OTHER_PARAMETERS = new Set(['String', 'PackageData', 'EventFunction', 'EventData', 'VATSFunction', 'VATSParam']);

function readParameter(written: string): FunctionParameter {
  const type = written.replace('?', '');
  const takes = FORM_PARAMETERS.has(type) ? 'form' : OTHER_PARAMETERS.has(type) ? 'other' : 'number';
  return { type, takes, optional: type !== written, recordTypes: FORM_PARAMETERS.get(type) };
}

function readTable(table: string, support: ConditionFunction['support']): ConditionFunction[] {
  return [...table.matchAll(/(\d+):(\w+)\((.*?)\)/g)].map(([, id, name, parameters]) => ({
    id: Number(id),
    name: name!,
    parameters: parameters ? parameters.split(',').map(readParameter) : [],
    support,
  }));
}

export const CONDITION_FUNCTIONS: ReadonlyMap<number, ConditionFunction> = new Map(
  [
    ...readTable(CALLABLE, 'ok'),
    ...readTable(UNSUPPORTED, 'unsupported'),
    ...readTable(PERK_ENTRY_POINT, 'perk-entry-point'),
  ].map((entry) => [entry.id, entry]),
);

import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import { isPluginPath } from '../../../core/files/kinds.ts';
import type { FormCatalog } from '../../../core/forms/catalog.ts';
import {
  editorId,
  MAX_LIGHT_ID,
  parseIdentifier,
  PLAYER,
  spellForm,
  type FormIdentifier,
} from '../../../core/forms/identifier.ts';
import { isPluginLoaded } from '../../../core/forms/load-order.ts';
import type { WrittenEditorId, WrittenForm } from './arguments.ts';
import { PLAYER_BASE } from './shapes.ts';

export interface FormContext {
  readonly catalog: FormCatalog;
  /** A pack's `plugins`. Undefined: every plugin loads. */
  readonly loadOrder: readonly string[] | undefined;
}

export interface FormFault {
  readonly kind: 'prefix' | 'no-plugin' | 'not-loaded' | 'missing' | 'wrong-type';
  /** A sentence without its full stop. */
  readonly clause: string;
  readonly hint?: () => string | undefined;
}

/** It has a `form` or a `fault`. */
export interface FormResolution {
  /** Its `key` is the catalog's. */
  readonly form?: FormIdentifier;
  readonly fault?: FormFault;
  readonly recordType?: string;
}

/** The game makes the forms below this itself, so its master need not hold them. */
const FIRST_PLUGIN_FORM = 0x800;
const FIXED_TYPES = new Map([
  [PLAYER.key, 'ACHR'],
  [PLAYER_BASE.key, 'NPC_'],
]);

/** What OAR finds for a form. One that no plugin at hand can rule out is taken to exist, with one of these types. */
export function resolveForm(
  written: Omit<WrittenForm, 'span'> | Omit<WrittenEditorId, 'span'>,
  records: readonly string[] | undefined,
  { catalog, loadOrder }: FormContext,
): FormResolution {
  if (written.kind === 'editorId') {
    // A distributor can make a keyword of any name.
    const form = editorId(written.name);
    const found = catalog.lookup(form);
    return {
      form:
        found.status === 'found' && records?.includes(found.record.type) ? { ...form, key: found.record.key } : form,
    };
  }
  const { plugin, id } = written;
  const text = spellForm(plugin, id);
  if (!isPluginPath(plugin))
    return { fault: { kind: 'no-plugin', clause: `${quote(plugin)} is not a plugin's file name` } };
  if (id === 0) return { fault: { kind: 'missing', clause: `The FormID 0 of ${quote(plugin)} is no form` } };
  const form = parseIdentifier(text);
  if (form.kind === 'local' && form.prefixed) return prefixed(text, form.id);
  if (!isPluginLoaded(plugin, loadOrder)) {
    return { fault: { kind: 'not-loaded', clause: `${quote(plugin)} is not in the load order` } };
  }
  const found = catalog.lookup(form);
  // Only its header shows that an .esp is light.
  if (found.status === 'found' && id > MAX_LIGHT_ID && found.record.key !== form.key)
    return prefixed(text, id & MAX_LIGHT_ID);
  const hint = (): string | undefined => {
    const suggestion = catalog.suggest(form, records);
    return suggestion && `Did you mean ${quote(suggestion)}?`;
  };
  if (found.status === 'missing' && !(id < FIRST_PLUGIN_FORM && plugin.toLowerCase() === 'skyrim.esm')) {
    const clause = `${found.plugin} ${found.deleted ? 'deletes' : 'has no form'} ${quote(text)}`;
    return { fault: { kind: 'missing', clause, hint } };
  }
  const recordType = FIXED_TYPES.get(form.key) ?? (found.status === 'found' ? found.record.type : undefined);
  if (recordType === undefined || !records || records.includes(recordType)) return { form, recordType };
  return {
    recordType,
    fault: wrongType(form, recordType, records) ?? {
      kind: 'wrong-type',
      clause: typeClause(text, recordType, records),
      hint,
    },
  };
}

function typeClause(text: string, recordType: string, records: readonly string[]): string {
  return `${quote(text)} is a record of type ${recordType}, where ${listOf(records, 'or')} is needed`;
}

/** The player's two forms are often taken for each other. */
function wrongType({ key }: FormIdentifier, recordType: string, records: readonly string[]): FormFault | undefined {
  if (!FIXED_TYPES.has(key) || !records.includes(recordType === 'ACHR' ? 'NPC_' : 'ACHR')) return undefined;
  const [clause, meant] =
    key === PLAYER.key
      ? ["0x14 is the player's reference, not a base NPC", '7']
      : ["0x7 is the player's base NPC, not a reference", '14'];
  return { kind: 'wrong-type', clause, hint: () => `For the player, write the FormID ${meant} here.` };
}

function prefixed(text: string, id: number): FormResolution {
  const hint = (): string => `Write the FormID as ${id.toString(16).toUpperCase()}.`;
  return {
    fault: { kind: 'prefix', clause: `${quote(text)} has a load-order prefix, which OAR does not take off`, hint },
  };
}

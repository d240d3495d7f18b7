import { defineRules, type Rule } from '../../core/diagnostics/rule.ts';

export type Distributor = 'kid' | 'spid';

export const DISTRIBUTOR_NAMES = { kid: 'KID', spid: 'SPID' } as const;
/** What a file's name must hold. */
export const NAME_MARKS = { kid: '_KID', spid: '_DISTR' } as const;

type CommonCode =
  | 'file-name-case'
  | 'utf-16'
  | 'file-in-subfolder'
  | 'file-not-read'
  | 'below-section'
  | 'missing-key'
  | 'not-a-number'
  | 'comment-in-value'
  | 'nothing-to-give'
  | 'unusable-filter-form'
  | 'unknown-trait'
  | 'repeated-trait'
  | 'empty-exclusive-group'
  | 'literal-star'
  | 'plain-and-star-terms'
  | 'form-id-as-keyword'
  | 'plugin-not-loaded'
  | 'unportable-form-id'
  | 'no-effect';

/** The rules that both distributors have, by their code without its prefix. */
export type CommonRules = Record<CommonCode, Rule>;

function commonRules(distributor: Distributor): CommonRules {
  const [name, mark] = [DISTRIBUTOR_NAMES[distributor], NAME_MARKS[distributor]];
  const table = {
    'file-name-case': {
      severity: 'error',
      effect: 'refused',
      summary: `The file's name has ${mark} or .ini in another letter case, so ${name} ignores the file.`,
      fix: `Rename the file so that it ends in ${mark}.ini, in exactly that case.`,
    },
    'utf-16': {
      severity: 'error',
      effect: 'refused',
      summary: `The file is saved as UTF-16, in which ${name} finds no line.`,
      fix: 'Save the file as UTF-8.',
    },
    'file-in-subfolder': {
      severity: 'warning',
      effect: 'ignored',
      summary: `The file is in a subfolder, where ${name} does not look.`,
      fix: 'Move it to the top of the mod, beside the plugins.',
    },
    'file-not-read': {
      severity: 'info',
      summary: 'Only the hash of the file was given, so the keywords that it hands out are unknown.',
      fix: 'Send the file itself.',
    },
    'below-section': {
      severity: 'error',
      effect: 'ignored',
      summary: `An entry lies below a [section] heading, so ${name} drops the line.`,
      fix: 'Put ; before the heading, to make it a comment.',
    },
    'missing-key': {
      severity: 'error',
      effect: 'ignored',
      summary: `A line has fields but no key and =, so ${name} drops it.`,
      fix: 'Start the line with its key, such as "Keyword = ", or with ; if it is a comment.',
    },
    'not-a-number': {
      severity: 'error',
      effect: 'ignored',
      summary: `A chance, count, level or FormID does not start with a number, so ${name} drops the line.`,
      fix: 'Write a number, and check that the fields before it are all there.',
    },
    'comment-in-value': {
      severity: 'error',
      effect: 'misread',
      summary: `A ; follows a value. ${name} reads it, and the comment, as part of the field.`,
      fix: 'Move the comment to a line of its own.',
    },
    'nothing-to-give': {
      severity: 'error',
      effect: 'ignored',
      summary: `The form to give is empty, missing from its plugin or of the wrong type, so ${name} drops the line.`,
      fix: 'Check the FormID or EditorID in the plugin.',
    },
    'unusable-filter-form': {
      severity: 'error',
      effect: 'ignored',
      summary: `A filter names a form that its plugin lacks, or of a type that ${name} does not take. The term is dropped, and the line too if nothing of its kind is left.`,
      fix: 'Check the FormID or EditorID in the plugin, or remove the term.',
    },
    'unknown-trait': {
      severity: 'error',
      effect: 'ignored',
      summary: `${name} does not know a trait and ignores it, so the line matches more.`,
      fix: 'Traits are case-sensitive. Check the spelling and what separates them.',
    },
    'repeated-trait': {
      severity: 'error',
      effect: 'ignored',
      summary: `A line has two traits of one kind, and ${name} keeps only the last.`,
      fix: 'Write a line for each of them.',
    },
    'empty-exclusive-group': {
      severity: 'error',
      effect: 'ignored',
      summary: `An ExclusiveGroup has no members, or an empty one, so ${name} drops the line.`,
      fix: 'Write it as ExclusiveGroup = name|A,B.',
    },
    'literal-star': {
      severity: 'warning',
      effect: 'misread',
      summary: `A * lies inside a term, where ${name} takes it as a plain character.`,
      fix: 'A * works only at the start of a term. If these are two terms, put a comma between them.',
    },
    'plain-and-star-terms': {
      severity: 'warning',
      effect: 'misread',
      summary: `A field has both plain and * terms. ${name} needs one of each to match, so the line matches fewer.`,
      fix: 'If either is meant to be enough, write one line for the plain terms and one for the * terms.',
    },
    'form-id-as-keyword': {
      severity: 'warning',
      effect: 'misread',
      summary: `The keyword to give is eight hex digits without 0x, so ${name} creates a keyword of that name.`,
      fix: 'Write a FormID as 0x800~Plugin.esp.',
    },
    'plugin-not-loaded': {
      severity: 'info',
      summary: 'A line names a plugin that does not load. That is how optional mods are supported.',
      fix: 'Nothing, unless the plugin is meant to load.',
    },
    'unportable-form-id': {
      severity: 'info',
      summary: 'A FormID holds a position in a load order, so what it names cannot be known.',
      fix: 'Write the local FormID and the plugin: 0x800~Plugin.esp.',
    },
    'no-effect': {
      severity: 'info',
      summary: `${name} accepts a part of a line, but ignores it or reads it in a way that may not be meant.`,
      fix: 'Check that this is meant.',
    },
  } satisfies Record<CommonCode, Omit<Rule, 'code'>>;
  const rules = Object.entries(table).map(([key, rule]) => [key, { code: `${distributor}-${key}`, ...rule }]);
  return Object.fromEntries(rules) as CommonRules;
}

export const COMMON_RULES = { kid: commonRules('kid'), spid: commonRules('spid') };

export const KID_RULES = defineRules({
  'kid-unknown-type': {
    severity: 'error',
    effect: 'ignored',
    summary: 'The type is absent, unknown or beside a space, so KID drops the line with no message.',
    fix: 'The second field is a type such as Weapon, Armor or Misc Item, in that letter case.',
  },
  'kid-space-after-keyword': {
    severity: 'error',
    effect: 'misread',
    summary: 'A space follows the keyword, so KID creates another keyword or drops the line.',
    fix: 'Remove the spaces around each |.',
  },
  'kid-other-key': {
    severity: 'warning',
    summary: 'The key is neither Keyword nor ExclusiveGroup. KID reads the line as Keyword.',
    fix: 'Write Keyword, or move the line to the file of the tool that it is for.',
  },
  'kid-extra-fields': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A line has more than five fields, and KID ignores the rest.',
    fix: 'The fields are keyword|type|filters|traits|chance.',
  },
});

export const SPID_RULES = defineRules({
  'spid-unknown-key': {
    severity: 'error',
    effect: 'ignored',
    summary: 'SPID does not know the key, and drops the line.',
    fix: 'Use a key such as Keyword, Spell, Perk or Item, in that letter case.',
  },
  'spid-extra-fields': {
    severity: 'error',
    effect: 'ignored',
    summary: 'A line has too many fields, so SPID drops it.',
    fix: 'The fields are form|strings|forms|levels|traits|count|chance.',
  },
  'spid-empty-term': {
    severity: 'error',
    effect: 'ignored',
    summary: 'A list has an empty term, or a linked line has no parent, so SPID drops the line.',
    fix: 'Remove the spare comma, or fill in the term.',
  },
  'spid-term-never-matches': {
    severity: 'error',
    effect: 'misread',
    summary: 'SPID takes a term as plain text that no NPC has: a form among the strings, -*, or - or * in a group.',
    fix: 'Put forms in the third field, and exclusions and * terms outside groups.',
  },
  'spid-dash-in-name': {
    severity: 'error',
    effect: 'misread',
    summary: 'SPID turns the first " - " of a line that has no ~ into ~, even inside a name.',
    fix: 'Name the NPC or plugin in another way, or write a form of the line as 0x800~Plugin.esp.',
  },
  'spid-several-groups': {
    severity: 'warning',
    effect: 'misread',
    summary: 'A field has several + groups. SPID needs every member of them all, so the line matches fewer.',
    fix: 'If one group is meant to be enough, write a line for each.',
  },
  'spid-unused-count': {
    severity: 'warning',
    effect: 'ignored',
    summary:
      'A keyword, spell or perk has a count, which SPID ignores. If it is meant as the chance, the line matches more.',
    fix: 'The chance is the last field, just after the count.',
  },
});

import { OPERATIONS } from '../src/api/operations.ts';
import { ERRORS } from '../src/core/diagnostics/errors.ts';
import { MAX_DIAGNOSTICS_PER_RULE } from '../src/core/diagnostics/reporter.ts';
import { knownFormats } from '../src/core/format.ts';
import type { Component } from '../src/formats/oar/conditions/arguments.ts';
import { NAMED_CONDITIONS } from '../src/formats/oar/conditions/names.ts';
import { CONDITION_TYPES } from '../src/formats/oar/conditions/table.ts';

interface Route {
  readonly operationId: string;
  readonly summary: string;
  readonly tags: string[];
  readonly security: object[];
}

export interface OpenApi {
  readonly paths: Record<string, Record<string, Route>>;
}

function table(head: string[], rows: string[][]): string {
  // Outside code spans, Markdown would take <Folder> for a tag and *_KID for emphasis.
  const escape = (cell: string): string =>
    cell.replace(/`[^`]*`|[<*\\]/g, (found) => (found.length > 1 ? found : `\\${found}`)).replaceAll('|', '\\|');
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.map(escape).join(' | ')} |`).join('\n');
}

export function rulesPage(): string {
  const sections = knownFormats()
    .flatMap(({ rules }) => Object.entries(rules))
    .map(([title, rules]) => {
      const rows = rules.map(({ code, severity, effect, summary, fix }) => [
        `\`${code}\``,
        severity,
        effect ?? '',
        summary,
        fix,
      ]);
      return `## ${title}\n\n${table(['Code', 'Severity', 'Effect', 'What is wrong', 'Fix'], rows)}`;
    });
  return `# Rules

One rule set serves uploads, \`/validate\`, the web page and \`loadstone check\`.

- An **error** means that the game refuses the file, or ignores or misreads something that it was clearly meant to use.
  A **warning** is probably a mistake. An **info** is worth knowing. A mod is valid if it has no error.
- The **effect** is what the game does: the file is \`refused\`, or a part of it is \`ignored\` or \`misread\`.
- Lines and columns start at 1, and count UTF-16 units as editors do.
- Past ${MAX_DIAGNOSTICS_PER_RULE} findings of one rule in one file, the rest are only counted.

${sections.join('\n\n')}`;
}

export function conditionsPage(): string {
  const spell = ({ key, type, fallback }: Component): string => {
    const value = typeof fallback === 'object' && fallback.kind === 'number' ? fallback.value : fallback;
    const unusual = value === true || value === 1 || value === '<';
    return `\`${key}\` (${type}${unusual ? `, by default \`${value}\`` : ''})`;
  };
  const rows = CONDITION_TYPES.map((type) => [
    `\`${type.name}\``,
    type.version.replace(/\.0$/, ''),
    type.meaning,
    type.components.map(spell).join(', '),
    type.reads.replaceAll(/[\w.]+/g, '`$&`'),
    NAMED_CONDITIONS.filter((named) => named.type === type && named.parameters.length > 0)
      .map(({ name, parameters }) => `\`${name}(${parameters.join(', ')})\``)
      .join(', '),
  ]);
  return `# OAR's conditions

All ${CONDITION_TYPES.length} conditions of Open Animation Replacer 3.0.1. [The page on OAR](oar.md#conditions) says how each type of
component is written. **Reads** names fields of the snapshot: the actor's, unless they start with \`world\` or are \`globals\`.
\`hand\` is \`rightHand\` or \`leftHand\`. **In DAR** gives the spellings whose arguments OAR reads from \`_conditions.txt\`.

${table(['Condition', 'Since', 'Passes when', 'Components', 'Reads', 'In DAR'], rows)}`;
}

export function errorsPage(): string {
  const rows = Object.entries(ERRORS).map(([code, [status, title]]) => [`\`${code}\``, `${status}`, title]);
  return `# Errors

Branch on \`code\`. [The API](api.md#errors) shows where each door puts it.

${table(['Code', 'Status', 'Meaning'], rows)}`;
}

export function routesPage({ paths }: OpenApi): string {
  const rowsByTag = new Map<string, string[][]>();
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { operationId, summary, tags, security }] of Object.entries(methods)) {
      const operation = OPERATIONS.find(({ name }) => name === operationId);
      const token = operation?.access === 'admin' ? 'admin' : security.length === 1 ? 'yes' : '';
      const row = [`\`${method.toUpperCase()} ${path}\``, operation ? `\`${operationId}\`` : '', token, summary];
      rowsByTag.set(tags[0]!, [...(rowsByTag.get(tags[0]!) ?? []), row]);
    }
  }
  const sections = [...rowsByTag].map(
    ([tag, rows]) => `## ${tag}\n\n${table(['Route', 'GraphQL', 'Token', 'Does'], rows)}`,
  );
  return `# Routes

Bodies and answers are in [openapi.json](openapi.json) and [schema.graphql](schema.graphql). A running server shows them at
\`/docs\` and \`/graphiql\`.

${sections.join('\n\n')}`;
}

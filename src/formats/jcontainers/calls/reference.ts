import { pluginNameOf } from './functions/plugin-names.ts';
import type { JcFunction } from './functions/signature.ts';
import { FUNCTIONS } from './functions/table.ts';
import { NOTES } from './note-codes.ts';
import type { FunctionDescription } from './schemas.ts';

export function signatureOf({ name, parameters, returns }: JcFunction): string {
  const list = parameters.map(({ name, type, default: fallback }) => {
    const spelled = fallback === null ? 'None' : JSON.stringify(fallback);
    return fallback === undefined ? `${type} ${name}` : `${type} ${name} = ${spelled}`;
  });
  return `${returns ? `${returns} ` : ''}${name}(${list.join(', ')})`;
}

export function describeFunctions(): FunctionDescription[] {
  return FUNCTIONS.map((entry) => ({
    name: entry.name,
    parameters: entry.parameters.map(({ name, type, default: fallback }) => ({
      name,
      scriptName: pluginNameOf(entry, name),
      type,
      ...(fallback === undefined ? { optional: false } : { optional: true, default: fallback }),
    })),
    returns: entry.returns,
    signature: signatureOf(entry),
    summary: entry.summary,
  }));
}

const INTRODUCTION = `# JContainers functions

Every function that \`POST /jc/run\` can call. [JContainers calls](jcontainers-calls.md) explains runs, lifetimes, saves and Lua.
\`GET /jc/functions\` gives the same list as JSON.

An \`object\` is a container's identifier, or 0. The type codes are 0 absent, 1 none, 2 int, 3 float, 4 form, 5 object and 6 string.`;

/** The reference page, in Markdown. Functions that differ only in their type share a row. */
export function functionReference(): string {
  const scripts = new Map<string, Map<string, string[]>>();
  for (const entry of FUNCTIONS) {
    const script = entry.name.split('.')[0]!;
    const rows = scripts.get(script) ?? new Map<string, string[]>();
    rows.set(entry.summary, [
      ...(rows.get(entry.summary) ?? []),
      `\`${signatureOf(entry).replace(`${script}.`, '')}\``,
    ]);
    scripts.set(script, rows);
  }
  const sections = [...scripts].map(([script, rows]) => {
    const lines = [...rows].map(([summary, signatures]) => `| ${signatures.join('<br>')} | ${summary} |`);
    return `## ${script}\n\n| Function | What it does |\n| --- | --- |\n${lines.join('\n')}`;
  });
  const notes = Object.entries(NOTES).map(
    ([code, [severity, summary]]) => `| \`${code}\` | ${severity} | ${summary} |`,
  );
  const diagnostics = `## Diagnostics of a run\n\n| Code | Severity | Meaning |\n| --- | --- | --- |\n${notes.join('\n')}`;
  return `${[INTRODUCTION, ...sections, diagnostics].join('\n\n')}\n`;
}

export interface ApiRequest {
  readonly path: string;
  readonly body: object;
  /** The GraphQL field that takes the body's members as its arguments, and what to select from it. */
  readonly field: string;
  readonly selection: string;
}

/** JSON in printable ASCII, which no terminal or code page can misread. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For bash and its kin. The token is read from the environment, so that the text is safe to share. */
export function asCurl(origin: string, { path, body }: ApiRequest, withToken: boolean): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  return [
    `curl ${quoted(origin + path)}`,
    `-H 'content-type: application/json'`,
    ...(withToken ? ['-H "authorization: Bearer $LOADSTONE_TOKEN"'] : []),
    `--data-raw ${quoted(asciiJson(body))}`,
  ].join(' \\\n  ');
}

/** PowerShell also ends a string at a curly quote, which `asciiJson` leaves none of. */
export function asPowerShell(origin: string, { path, body }: ApiRequest, withToken: boolean): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
  return [
    `Invoke-RestMethod -Method Post -Uri ${quoted(origin + path)} -ContentType 'application/json'`,
    ...(withToken ? ['-Headers @{ Authorization = "Bearer $env:LOADSTONE_TOKEN" }'] : []),
    `-Body ${quoted(asciiJson(body))} | ConvertTo-Json -Depth 20`,
  ].join(' `\n  ');
}

export function asGraphql({ field, body, selection }: ApiRequest): string {
  const members = membersOf(JSON.parse(JSON.stringify(body)) as object);
  return `{\n  ${field}(\n${members.map((member) => `    ${member}\n`).join('')}  ) {\n    ${selection}\n  }\n}`;
}

function membersOf(object: object): string[] {
  // A key that is not a GraphQL name stays quoted: it makes a syntax error, and never more query.
  const nameOf = (key: string): string => (/^[A-Za-z]\w*$/.test(key) ? key : JSON.stringify(key));
  return Object.entries(object).map(([key, value]) => `${nameOf(key)}: ${literalOf(value)}`);
}

function literalOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literalOf).join(', ')}]`;
  return typeof value === 'object' && value !== null ? `{ ${membersOf(value).join(', ')} }` : JSON.stringify(value);
}

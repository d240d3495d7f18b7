/** Every way in which a request can fail. This table gives the HTTP status, the GraphQL code and the docs. */
export const ERRORS = {
  'invalid-request': [400, 'The request does not fit its schema'],
  'invalid-cursor': [400, 'The cursor is not one that this list gave'],
  'invalid-path': [400, 'A file path is not allowed'],
  'duplicate-path': [400, 'Two files have the same path'],
  'invalid-call': [400, 'A call names no function, has a wrong argument, or runs Papyrus that would not compile'],
  'invalid-query': [400, 'The GraphQL document is not valid'],
  'query-too-costly': [400, 'The GraphQL document is too deep or asks for too much'],
  'token-required': [401, 'This needs a bearer token'],
  'token-invalid': [401, 'The token is unknown or revoked'],
  forbidden: [403, 'The account may not do this'],
  'sign-up-closed': [403, 'Only the administrator makes accounts here'],
  'slug-reserved': [403, 'The slug belongs to another account'],
  'route-not-found': [404, 'There is no such route'],
  'account-not-found': [404, 'There is no such account'],
  'token-not-found': [404, 'There is no such token'],
  'mod-not-found': [404, 'There is no such mod'],
  'version-not-found': [404, 'The mod has no such version'],
  'pack-not-found': [404, 'There is no such pack'],
  'revision-not-found': [404, 'The pack has no such revision'],
  'file-not-found': [404, 'There is no such file'],
  'file-not-stored': [404, 'The file is an asset or a plugin, which is only indexed'],
  'variables-not-found': [404, 'There is no such variable file'],
  'definition-not-found': [404, 'The variable file has no such definition'],
  'document-not-found': [404, 'There is no such document'],
  'finding-not-found': [404, 'The pack has no such finding'],
  'form-not-found': [404, 'No plugin at hand has this form'],
  'race-not-found': [404, 'No plugin at hand defines or points to this race'],
  'request-timeout': [408, 'The request took too long to arrive'],
  'account-exists': [409, 'The account name is taken'],
  'mod-exists': [409, 'The mod is not new'],
  'version-exists': [409, 'The version exists with other content'],
  'revision-outdated': [409, 'The pack has changed since the revision that this edit started from'],
  'owner-required': [409, 'The owner cannot be removed'],
  'registry-not-empty': [409, 'An import needs an empty registry'],
  'mod-organizer-running': [409, 'Mod Organizer is open'],
  'taken-down': [410, 'The administrator took the mod down'],
  'body-too-large': [413, 'The body is past its size limit'],
  'limit-exceeded': [413, 'The input is past a stated limit'],
  'unsupported-media-type': [415, 'The content type is not accepted here'],
  'config-errors': [422, 'The files have errors, so nothing was stored'],
  'file-refused': [422, 'The game would refuse the file'],
  'no-files': [422, 'There are no files to read'],
  'content-unknown': [422, 'A file was given by hash, and the caller cannot read that content'],
  'archive-unreadable': [422, 'The archive is damaged, encrypted or of an unknown kind'],
  'ambiguous-root': [422, 'The archive holds several Data roots: choose one'],
  'unknown-root': [422, 'The archive has no such Data root'],
  'installer-invalid': [422, 'The FOMOD installer cannot be read, or the choice does not fit it'],
  'input-unreadable': [422, 'A local file, folder or profile cannot be read'],
  'output-unwritable': [422, 'A local file or folder cannot be written'],
  'private-dependency': [422, 'Something public would depend on a private mod'],
  'invalid-save': [422, 'The JContainers save is damaged, or from a later release'],
  'invalid-export': [422, 'The registry export is damaged, or from a later release'],
  'script-limit': [422, 'A Papyrus or Lua script ran out of time or memory'],
  'no-fix': [422, 'No override mod gives the asked result'],
  'work-limit': [422, 'The work needs more time or memory than one request may have'],
  'rate-limited': [429, 'Too many requests from this client'],
  internal: [500, 'The server failed'],
  busy: [503, 'Too much work is queued'],
  'database-unavailable': [503, 'The database cannot be reached'],
  'disk-full': [507, "The server's disk is full"],
} as const satisfies Record<string, readonly [status: number, title: string]>;

export type ErrorCode = keyof typeof ERRORS;

/** A failure that the caller can act on. `details` become members of the problem, such as `diagnostics`. */
export class LoadstoneError extends Error {
  override readonly name = 'LoadstoneError';
  readonly code: ErrorCode;
  readonly details: Readonly<Record<string, unknown>>;

  constructor(code: ErrorCode, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** RFC 9457. */
export interface Problem {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  readonly code: ErrorCode;
  readonly detail: string;
  readonly [member: string]: unknown;
}

export function problemOf({ code, message, details }: LoadstoneError): Problem {
  const [status, title] = ERRORS[code];
  return { type: `urn:loadstone:error:${code}`, title, status, code, detail: message, ...details };
}

import type { FastifyReply } from 'fastify';
import fresh from 'fresh';

/**
 * Tags an answer, and says whether the client has it already; then send nothing, as the status is 304. Even what never
 * changes is asked for again each time, since it can turn private or be taken down.
 */
export function isUnchanged(reply: FastifyReply, tag: string): boolean {
  const { caller, headers } = reply.request;
  const etag = `"${tag}"`;
  void reply.header('etag', etag).header('cache-control', caller ? 'private, no-cache' : 'no-cache');
  // Without the request's Cache-Control, which fetch() sets to no-cache whenever it is given a tag.
  if (!fresh({ 'if-none-match': headers['if-none-match'] }, { etag })) return false;
  void reply.code(304);
  return true;
}

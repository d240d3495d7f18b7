import type { FastifyReply } from 'fastify';

/** Makes a browser save an answer and never show or run it, whatever its bytes and its name are. */
export function asAttachment(reply: FastifyReply, name: string, type: string): void {
  const safe = name.toWellFormed().replace(/[\p{C}"*/:<>?\\|]/gu, '_');
  const ascii = safe.replace(/[^ -~]|[%;]/g, '_');
  const encoded = encodeURIComponent(safe).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  void reply.type(type).headers({
    'content-disposition': `attachment; filename="${ascii}"; filename*=UTF-8''${encoded}`,
    'content-security-policy': "default-src 'none'; sandbox",
    'x-content-type-options': 'nosniff',
  });
}

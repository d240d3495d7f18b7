import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MAX_BODY_DEPTH, MAX_BODY_VALUES, MAX_JSON_BODY_BYTES } from '../../src/server/json-body.ts';
import { startServer, useServer } from '../support/server.ts';

const server = useServer({ LOADSTONE_STALL_SECONDS: '1' });
const post = (body: string | Buffer) =>
  server.anonymous
    .post('/validate')
    .type('json')
    .serialize((sent) => sent)
    .send(body);

/** Sends bytes as they are, and gives all that the server says until it hangs up. */
async function exchange(sent: string) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  let answer = '';
  socket.on('data', (chunk) => (answer += chunk)).write(sent);
  await once(socket, 'close');
  return answer;
}

describe('errors', () => {
  it('are problem documents with a stable code', async () => {
    const { body } = await server.anonymous
      .get('/nothing')
      .expect(404)
      .expect('content-type', /^application\/problem\+json/);
    expect(body).toEqual({
      type: 'urn:loadstone:error:route-not-found',
      title: 'There is no such route',
      status: 404,
      code: 'route-not-found',
      detail: 'There is no route GET "/nothing". /docs lists them all.',
    });
  });

  it('name the place of a field that does not fit', async () => {
    const { body } = await post('{"files": [{"path": 5, "content": ""}]}').expect(400);
    expect(body).toMatchObject({ code: 'invalid-request', issues: [{ pointer: '/files/0/path' }] });
  });

  it('name the place of a slip in the body', async () => {
    const { body } = await post('{\n"files": [],\n}').expect(400);
    expect(body.detail).toBe('The body is not JSON. Line 2, column 12: A comma stands before the closing }.');
  });

  it.each([
    ['/mods?limt=5', 'no query parameter "limt"'],
    ['/mods?limit=many', 'At /limit'],
    ['/mods?limit=1001', 'At /limit'],
    ['/mods/%E0%A4%A', 'not a valid url'],
  ])('refuse %s', async (path, cause) => {
    expect((await server.anonymous.get(path).expect(400)).body.detail).toContain(cause);
  });

  it('say which content type to send', async () => {
    const { body } = await server.anonymous.post('/evaluate').type('form').send('{}').expect(415);
    expect(body.detail).toContain('application/json');
  });

  it('refuse an unknown token even where none is needed', async () => {
    const { body } = await server.as('nonsense').get('/mods').expect(401).expect('www-authenticate', 'Bearer');
    expect(body.code).toBe('token-invalid');
  });
});

describe('a JSON body', () => {
  const text = '{"files": [{"path": "café.txt", "content": ""}]}';

  it.each([
    ['a byte-order mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('may come with %s', async (_, bytes) => {
    expect((await post(bytes).expect(200)).body).toEqual((await post(text)).body);
  });

  it.each([
    ['depth', (count) => '['.repeat(count) + ']'.repeat(count), MAX_BODY_DEPTH],
    ['values', (count) => `[${Array(count).fill(0)}]`, MAX_BODY_VALUES],
  ])('is read up to its limit of %s, and no further', async (_, bodyOf, limit) => {
    expect((await post(bodyOf(limit))).body.code).toBe('invalid-request');
    expect((await post(bodyOf(limit + 1)).expect(413)).body.code).toBe('limit-exceeded');
  });

  it('does not count brackets inside text', async () => {
    await post(JSON.stringify({ files: [{ path: 'a.txt', content: '\\"['.repeat(5000) }] })).expect(200);
  });

  it('is refused by its declared size, unread', async () => {
    const headers = `content-type: application/json\r\ncontent-length: ${MAX_JSON_BODY_BYTES + 1}`;
    expect(await exchange(`POST /evaluate HTTP/1.1\r\nhost: a\r\n${headers}\r\n\r\n{`)).toMatch(
      /^HTTP\/1.1 413.*body-too-large/s,
    );
  });
});

describe('a slow client', () => {
  it.each([
    ['headers', 'POST /evaluate HTTP/1.1\r\nhost'],
    ['JSON', 'POST /evaluate HTTP/1.1\r\nhost: a\r\ncontent-type: application/json\r\ncontent-length: 99\r\n\r\n{'],
    ['archive', 'POST /validate HTTP/1.1\r\nhost: a\r\ncontent-type: application/zip\r\ncontent-length: 99\r\n\r\nPK'],
  ])('that never finishes its %s gets a 408', async (_, sent) => {
    expect(await exchange(sent)).toMatch(/^HTTP\/1.1 408.*request-timeout/s);
  });
});

it('answers 304 to a read that the client already has', async () => {
  const { headers } = await server.anonymous.get('/mods').expect(200);
  await server.anonymous.get('/mods').set('if-none-match', `"other", W/${headers.etag}`).expect(304);
  await server.anonymous.get('/mods').set('if-none-match', '"other"').expect(200);
});

it('lets pages of other origins call it', async () => {
  await server.anonymous
    .options('/mods/a/versions/1')
    .set({
      origin: 'https://example.test',
      'access-control-request-method': 'PUT',
      'access-control-request-headers': 'authorization',
    })
    .expect(204)
    .expect('access-control-allow-origin', '*')
    .expect('access-control-allow-headers', 'authorization');
});

it('limits the rate of each client, bad tokens included, but not of the administrator or the probes', async () => {
  const limited = await startServer({ LOADSTONE_RATE_LIMIT: '2', LOADSTONE_TRUSTED_PROXIES: '127.0.0.1' });
  onTestFinished(limited.stop);
  await limited.anonymous.get('/mods').expect(200);
  await limited.as('guess').get('/mods').expect(401);
  const { body, headers } = await limited.anonymous.get('/mods').expect(429);
  expect(body.code).toBe('rate-limited');
  expect(Number(headers['retry-after'])).toBeGreaterThan(0);
  expect((await limited.graphql('{ __typename }')).errors[0].extensions.code).toBe('rate-limited');
  await limited.admin.get('/mods').expect(200);
  await limited.anonymous.get('/health').expect(200);
  await limited.anonymous.get('/mods').set('x-forwarded-for', '127.0.0.9').expect(200);
});

it('reports readiness, and metrics by route pattern', async () => {
  await server.anonymous.get('/ready').expect(200, { status: 'ready' });
  await server.anonymous.get('/mods/a-secret-name').expect(404);
  const { text } = await server.anonymous.get('/metrics').expect(200);
  expect(text).toContain('loadstone_request_duration_seconds_count{method="GET",route="/mods/:mod",status="404"} 1');
  expect(text).not.toContain('a-secret-name');
});

it('describes itself in OpenAPI, with every reference resolving', async () => {
  const { body, text } = await server.anonymous.get('/openapi.json').expect(200);
  expect(body.paths['/evaluate'].post.requestBody.content['application/json'].schema.required).toContain('variables');
  const referenced = new Set([...text.matchAll(/"\$ref":"(.*?)"/g)].map(([, target]) => target));
  expect([...referenced].sort()).toEqual(
    Object.keys(body.components.schemas)
      .map((name) => `#/components/schemas/${name}`)
      .sort(),
  );
});

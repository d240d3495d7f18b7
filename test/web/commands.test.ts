import { expect, test } from 'vitest';
import { asCurl, asGraphql, asPowerShell } from '../../web/src/playground/commands.ts';

const request = (body: object) => ({ path: '/evaluate', body, field: 'evaluateVariables', selection: 'status' });

test('PowerShell gets no curly quote, and each straight one doubled', () => {
  expect(asPowerShell('http://host', request({ name: "it's ’$x`" }), true).split(' `\n  ')).toEqual([
    "Invoke-RestMethod -Method Post -Uri 'http://host/evaluate' -ContentType 'application/json'",
    '-Headers @{ Authorization = "Bearer $env:LOADSTONE_TOKEN" }',
    `-Body '{"name":"it''s \\u2019$x\`"}' | ConvertTo-Json -Depth 20`,
  ]);
});

test('curl names the token only when asked, and only by its variable', () => {
  expect(asCurl('http://host', request({}), false)).not.toContain('authorization');
  expect(asCurl('http://host', request({}), true)).toContain('-H "authorization: Bearer $LOADSTONE_TOKEN"');
});

test('a key cannot become a part of a GraphQL query', () => {
  expect(asGraphql(request({ snapshot: { '}) { x': 1, target: null } }))).toContain(
    'snapshot: { "}) { x": 1, target: null }',
  );
});

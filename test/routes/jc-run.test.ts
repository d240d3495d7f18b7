import { expect, it } from 'vitest';
import { callsOf, type Line } from '../formats/jcontainers/script.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const run = (lines: Line[], more: object = {}) =>
  server.anonymous.post('/jc/run').send({ calls: callsOf(lines), ...more });

it('runs calls against a source, and goes on from the save', async () => {
  const source = { files: [{ path: 'camp.json', content: '{"logs": 4}' }] };
  const first = await run([['c = JValue.readFromFile', 'Data/camp.json'], ['JDB.setObj', 'camp', '$c'], 60], {
    source,
  }).expect(200);
  expect(first.body).toMatchObject({
    results: [1, null, null],
    diagnostics: [],
    files: [],
    resolved: { digest: expect.any(String) },
  });
  const second = await run([['JValue.evalLuaInt', 0, 'return JDB.camp.logs * 2']], { save: first.body.save }).expect(
    200,
  );
  expect(second.body.results).toEqual([8]);
});

it('names a wrong call, and refuses a damaged save', async () => {
  expect((await run([1, ['JMap.setInt', 0, 'k', 'x']]).expect(400)).body).toMatchObject({
    code: 'invalid-call',
    call: 1,
  });
  expect((await run([], { save: 'jcsave1.00' }).expect(422)).body.code).toBe('invalid-save');
});

it('moves a run that outgrows the event loop to a worker', async () => {
  const { body } = await run([['a = JArray.objectWithSize', 1_000_000], ['JArray.count', '$a'], 10]).expect(200);
  expect(body.results).toEqual([1, 1_000_000, null]);
});

it('ends Lua that is stuck in a pattern, and serves others meanwhile', async () => {
  let ended = false;
  const stuck = run([['JValue.evalLuaInt', 0, 'return ("a"):rep(5000):find((".-"):rep(9) .. "b")']]).then(
    (response) => {
      ended = true;
      return response;
    },
  );
  expect([(await run([['JMap.object']]).expect(200)).body.results, ended]).toEqual([[1], false]);
  expect((await stuck).body).toMatchObject({ status: 422, code: 'script-limit' });
  expect((await run([['JValue.evalLuaInt', 0, 'return 3']]).expect(200)).body.results).toEqual([3]);
});

it('lists the functions', async () => {
  const { body } = await server.anonymous.get('/jc/functions').expect(200);
  const signatures = body.items.map(({ signature }: { signature: string }) => signature);
  expect(signatures).toContain('form JMap.getForm(object object, string key, form default = None)');
});

it('answers the same in GraphQL', async () => {
  const { data } = await server.graphql(`{
    jcRun(calls: [{call: "JMap.object", as: "m"}, {wait: 15}, {call: "JMap.getInt", args: [{ref: "m"}, "k", -1]}]) {
      results diagnostics { severity code call madeBy }
    }
  }`);
  expect(data.jcRun).toEqual({
    results: [1, null, -1],
    diagnostics: [{ severity: 'ERROR', code: 'jc-destroyed-object', call: 2, madeBy: 0 }],
  });
});

it('runs a published script under an unsaved edit, lists it, and ends its endless loop while it serves others', async () => {
  const path = 'Scripts/Source/Mill.psc';
  const script = (body: string) => [{ path, content: `ScriptName Mill\nInt Function Turn()\n${body}\nEndFunction` }];
  await server.admin
    .put('/mods/mill/versions/1')
    .send({ files: script('While True\nEndWhile') })
    .expect(201);
  const source = { mod: 'mill' };
  let ended = false;
  const stuck = run([['Mill.Turn']], { source }).then((response) => ((ended = true), response));
  const listed = await server.anonymous.post('/jc/scripts').send({ source }).expect(200);
  expect([listed.body.items, ended]).toEqual([[{ name: 'Mill', path, mod: 'mill' }], false]);
  expect((await stuck).body).toMatchObject({ status: 422, code: 'script-limit', path, line: 3 });
  expect((await run([['Mill.Turn']], { source: { ...source, files: script('Return 2') } })).body.results).toEqual([2]);
});

it('stops for a native in GraphQL too', async () => {
  const { data } = await server.graphql(`{
    jcRun(calls: [{papyrus: "Return Utility.RandomInt()"}, {reload: true}, {papyrus: "Return Utility.RandomInt()"}], natives: [{call: "Utility.RandomInt", values: [4]}]) {
      status results missing { call line }
    }
  }`);
  expect(data.jcRun).toEqual({
    status: 'INCOMPLETE',
    results: [4, null],
    missing: [{ call: 'Utility.RandomInt', line: 1 }],
  });
});

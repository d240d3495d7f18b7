import { expect, it } from 'vitest';
import { useServer } from '../support/server.ts';
import { put } from './support.ts';

const server = useServer();

const option = (name: string) =>
  `<plugin name="${name}"><description/><files><folder source="${name}" destination=""/></files>` +
  '<typeDescriptor><type name="Recommended"/></typeDescriptor></plugin>';
const MOD = {
  'One/a.txt': 'one',
  'Two/a.txt': 'two',
  'fomod/ModuleConfig.xml':
    '<config><moduleName>M</moduleName><installSteps><installStep name="S"><optionalFileGroups>' +
    `<group name="G" type="SelectAtMostOne"><plugins>${option('One')}${option('Two')}</plugins></group>` +
    '</optionalFileGroups></installStep></installSteps></config>',
};

it('names the options that repeat a version, when the installer now chooses others', async () => {
  const send = (more = {}) => put(server.admin, 'chosen', '1', MOD, more);
  await send({ select: ['One'] }).expect(201);
  expect((await send().expect(409)).body.detail).toContain('run with "S/G/One", and now with "S/G/Two"');
  await send({ select: ['S/G/One'] }).expect(200);
});

import { expect, test, vi } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer();

test("each of the page's endpoints is the route of the operation that it takes its types from", async () => {
  const emptyStorage = { getItem: () => null };
  vi.stubGlobal('sessionStorage', emptyStorage)
    .stubGlobal('localStorage', emptyStorage)
    .stubGlobal('addEventListener', () => {});
  const { api } = await import('../../web/src/api/api.ts');
  const { paths } = server.app.swagger();
  const served = Object.values(api).map(({ route }) => {
    const [method, path] = route.split(' ');
    return paths[path.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()]?.operationId;
  });
  expect(served).toEqual(Object.keys(api));
});

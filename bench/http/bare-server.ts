// The baselines: Fastify and Mercurius with nothing of Loadstone's but its GraphQL types. Both give a constant.
import { readFileSync } from 'node:fs';
import Fastify from 'fastify';
import mercurius from 'mercurius';

const answers = JSON.parse(process.env.BARE_ANSWERS!) as { rest: object; graphql: object };
const app = Fastify();
app.get('/health', () => 'ok');
app.post('/evaluate', () => answers.rest);
await app.register(mercurius, {
  schema: readFileSync(new URL('../../docs/schema.graphql', import.meta.url), 'utf8'),
  resolvers: { Query: { evaluateDuration: () => answers.graphql } },
  jit: 1,
});
await app.listen({ host: process.env.HOST, port: Number(process.env.PORT) });

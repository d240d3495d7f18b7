import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance, FastifySchema } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';

declare module 'fastify' {
  interface FastifyContextConfig {
    /**
     * The URL with its wildcard named, and the schemas. Fastify is not given these to run: an input is checked once,
     * whole, and an answer is typed.
     */
    documented?: { readonly url: string; readonly schema: FastifySchema };
  }
}

/** The OpenAPI file, made from the routes' Zod schemas, and its page. */
export async function registerOpenApi(app: FastifyInstance, version: string): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Loadstone',
        version,
        description: 'A registry and test bench for Skyrim and Fallout 4 mod configs.',
        license: { name: 'MIT' },
      },
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    },
    transform: (document) => {
      const documented = document.route.config?.documented;
      if (!documented) return { url: document.url, schema: { hide: true } };
      const { url } = documented;
      const convert = (schema: FastifySchema): FastifySchema => jsonSchemaTransform({ ...document, schema }).schema;
      const { body, ...rest } = documented.schema;
      if (!body) return { url, schema: convert(rest) };
      // The library converts a body of one media type only.
      const content = Object.entries((body as { content: Record<string, { schema: unknown }> }).content).map(
        ([type, { schema }]): [string, object] => [type, { schema: convert({ body: schema }).body }],
      );
      return { url, schema: { ...convert(rest), body: { content: Object.fromEntries(content) } } };
    },
    transformObject: (document) => withoutUnusedSchemas(jsonSchemaTransformObject(document)),
  });
  await app.register(swaggerUi, { routePrefix: '/docs', theme: { title: 'Loadstone API' } });
  app.get('/openapi.json', () => app.swagger());
}

/** The library lists every named schema twice, as an input and as an output. */
function withoutUnusedSchemas<Document extends object>(document: Document): Document {
  const { paths, components } = document as { paths: object; components: { schemas: Record<string, object> } };
  const used = new Set<string>();
  const follow = (part: object): void => {
    for (const [, name] of JSON.stringify(part).matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
      if (!used.has(name!) && used.add(name!)) follow(components.schemas[name!]!);
    }
  };
  follow(paths);
  const schemas = Object.fromEntries([...used].sort().map((name) => [name, components.schemas[name]]));
  return { ...document, components: { ...components, schemas } };
}

import { z } from 'zod';

export const functionSchema = z
  .object({
    name: z.string().describe('Such as `JMap.getInt`.'),
    parameters: z.array(
      z
        .object({
          name: z.string(),
          scriptName: z.string().describe('Its name in the plugin’s own scripts, for a named argument.'),
          type: z.string().describe('`int`, `float`, `string`, `form`, `object` or `bool`, or a list such as `int[]`.'),
          optional: z.boolean(),
          default: z.unknown().optional(),
        })
        .meta({ id: 'JcParameter', description: 'One parameter of a JContainers function.' }),
    ),
    returns: z.string().nullable().describe('A type as for parameters, or null.'),
    signature: z.string().describe('Such as `int JMap.getInt(object object, string key, int default = 0)`.'),
    summary: z.string(),
  })
  .meta({ id: 'JcFunction', description: 'A JContainers function that a run can call.' });

export type FunctionDescription = z.infer<typeof functionSchema>;

import { z } from 'zod';
import { timeSchema } from '../schemas.ts';

export const accountSchema = z
  .object({ name: z.string(), admin: z.boolean(), createdAt: timeSchema })
  .meta({ id: 'Account', description: 'Someone who may publish.' });

export const tokenSchema = z
  .object({ id: z.int(), account: z.string(), label: z.string(), createdAt: timeSchema })
  .meta({ id: 'Token', description: 'A bearer token, without its secret.' });

export const newTokenSchema = z
  .object({ ...tokenSchema.shape, token: z.string().describe('The secret. It is shown only this once.') })
  .meta({ id: 'NewToken', description: 'A bearer token that has just been made.' });

export const newAccountSchema = z
  .object({ ...accountSchema.shape, token: z.string().describe('Its first token. It is shown only this once.') })
  .meta({ id: 'NewAccount', description: 'An account that has just been made.' });

export type Account = z.infer<typeof accountSchema>;
export type Token = z.infer<typeof tokenSchema>;
export type NewToken = z.infer<typeof newTokenSchema>;
export type NewAccount = z.infer<typeof newAccountSchema>;

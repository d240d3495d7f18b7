import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api } from '../api/api.ts';
import { hasCode } from '../api/http.ts';
import { signIn } from '../api/session.ts';
import { Button } from '../ui/buttons.tsx';
import { Check, Form, TextField } from '../ui/fields.tsx';
import { Failure } from '../ui/states.tsx';

const UNKNOWN_TOKEN = 'This server does not know that token. Check that you copied all of it, and nothing else.';

export function SignIn(): ReactNode {
  const [token, setToken] = useState('');
  const [remember, setRemember] = useState(false);
  const attempt = useMutation({
    mutationFn: async (given: string) => {
      if (!/^[!-~]+$/.test(given)) throw new Error(UNKNOWN_TOKEN);
      await api.me({}, { token: given }).catch((error: unknown) => {
        throw hasCode(error, 'token-invalid') ? new Error(UNKNOWN_TOKEN) : error;
      });
      signIn(given, remember);
    },
  });
  return (
    <Form onSubmit={() => attempt.mutate(token.trim())}>
      <TextField
        label="Your token"
        type="password"
        required
        value={token}
        onChange={setToken}
        hint="Whoever runs this Loadstone gives you one. If that is you, it was printed at the very first start."
      />
      <Check checked={remember} onChange={setRemember}>
        Stay signed in on this computer
      </Check>
      <Failure error={attempt.error} />
      <Button type="submit" look="primary" disabled={attempt.isPending}>
        Sign in
      </Button>
    </Form>
  );
}

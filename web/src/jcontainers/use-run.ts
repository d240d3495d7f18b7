import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Ran } from '../../../src/formats/papyrus/run/schemas.ts';
import { api } from '../api/api.ts';
import type { InputOf } from '../api/endpoint.ts';
import { ApiError } from '../api/http.ts';
import { consoleStore } from './console-state.ts';
import { withoutCall } from './wording.ts';

export interface Sent {
  /** What the editor held, to tell whether the answer's lines still fit it. */
  readonly text: string;
  readonly request: InputOf<typeof api.jcRun>;
}

/** Runs from the console's save, if it has one. */
export function useRun(adapt: (ran: Ran, text: string) => Ran = (ran) => ran): UseMutationResult<Ran, Error, Sent> {
  return useMutation({
    mutationFn: async ({ text, request }: Sent) => {
      try {
        return adapt(await api.jcRun({ ...request, save: consoleStore.get().save, jdb: true }), text);
      } catch (error) {
        throw error instanceof ApiError ? new ApiError(withoutCall(error.message), error.problem) : error;
      }
    },
  });
}

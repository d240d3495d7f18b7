import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { CheckReport } from '../../../src/core/check/schemas.ts';
import { sendForJson } from '../api/http.ts';
import { identityOf } from '../api/queries.ts';
import { useSettled } from '../ui/use-settled.ts';
import { inputOf, isEdited, type Draft } from './draft.ts';

export interface DraftReport {
  /** The latest that there is. */
  readonly report: CheckReport;
  /** Whether it is of the files as they are now. */
  readonly current: boolean;
  readonly error: Error | null;
  readonly retry: () => unknown;
}

/** Checks the draft again whenever typing pauses. */
export function useReport(draft: Draft): DraftReport {
  const files = useSettled(draft.files);
  const { choice, codePage, requires = [], firstReport } = draft;
  const check = useQuery({
    queryKey: ['draft', identityOf(files), choice, requires],
    queryFn: ({ signal }): CheckReport | Promise<CheckReport> => {
      if (!choice && requires.length === 0 && !isEdited({ ...draft, files })) return firstReport;
      const body = { files: files.map(inputOf), root: '.', modName: draft.dropped.name, requires, codePage, ...choice };
      return sendForJson('POST', '/validate', body, { signal });
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 5000,
  });
  return {
    report: check.data ?? firstReport,
    current: files === draft.files && check.isSuccess && !check.isPlaceholderData,
    error: check.error,
    retry: check.refetch,
  };
}

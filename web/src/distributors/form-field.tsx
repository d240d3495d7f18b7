import type { ReactNode } from 'react';
import { api } from '../api/api.ts';
import { useApi } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { TextField } from '../ui/fields.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';

const SUGGESTED = 20;

/** The record in the URL, once typing has paused. */
export function useAskedForm(): string | undefined {
  return useSettled(useUrlQuery().form?.trim()) || undefined;
}

export function FormField({ source, label }: { source: Source; label: string }): ReactNode {
  const { form = '' } = useUrlQuery();
  const query = useAskedForm();
  const found = useApi(api.searchForms, query ? { source, query, limit: SUGGESTED } : undefined, { live: true });
  return (
    <TextField
      label={label}
      placeholder="An EditorID, or a FormID such as 0x12EB7~Skyrim.esm"
      maxLength={300}
      value={form}
      suggestions={found.data?.items.map(({ id, editorId }) => editorId ?? id) ?? []}
      onChange={(value) => setUrlQuery({ form: value })}
    />
  );
}

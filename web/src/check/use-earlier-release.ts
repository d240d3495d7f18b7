import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Version } from '../../../src/registry/mods/schemas.ts';
import type { Mod } from '../../../src/registry/projects/schemas.ts';
import { api } from '../api/api.ts';
import { useSettled } from '../ui/use-settled.ts';
import { counted } from '../ui/words.ts';
import { changeDraft, draftStore, type Draft } from './draft.ts';

interface EarlierRelease {
  readonly existing: Mod | undefined;
  /** In words: what its latest version requires, and the draft does not. */
  readonly dropped: readonly string[];
  readonly pending: boolean;
}

/** The mod that has this slug already. A draft that names no requirements takes those of its latest version. */
export function useEarlierRelease(mod: string, draft: Draft): EarlierRelease {
  const slug = useSettled(mod);
  const { data, isPending } = useQuery({ queryKey: ['earlier release', slug], queryFn: () => lookUp(slug) });
  const latest = data?.latest;
  useEffect(() => {
    const requires = latest?.requires.flatMap(({ mod, version, takenDown }) => (takenDown ? [] : { mod, version }));
    if (!requires?.length || draftStore.get()?.requires) return;
    changeDraft({ requires });
    // They go with the name, unless the user has changed them.
    return () => {
      if (draftStore.get()?.requires === requires) changeDraft({ requires: undefined });
    };
  }, [latest]);
  const kept = new Set(draft.requires?.map((pin) => pin.mod));
  const dropped = latest?.requires.map((pin) => pin.mod).filter((required) => !kept.has(required)) ?? [];
  if (latest?.hiddenRequires) dropped.push(counted(latest.hiddenRequires, 'private mod'));
  return { existing: data?.existing, dropped, pending: isPending || slug !== mod };
}

async function lookUp(slug: string): Promise<{ existing?: Mod; latest?: Version }> {
  const [existing] = (await api.mods({ q: slug, sort: 'match', limit: 1 })).items;
  if (existing?.slug !== slug) return {};
  const { editable, latestVersion: version } = existing;
  return editable && version !== null ? { existing, latest: await api.version({ mod: slug, version }) } : { existing };
}

import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { CheckReport } from '../../../src/core/check/schemas.ts';
import { sendForJson, withQuery } from '../api/http.ts';
import { byAttention } from '../files/file-list.tsx';
import { codePageStore } from './code-page-field.tsx';
import { discardDraft, draftStore, packedDiagnostics, unedited } from './draft.ts';
import { asForm, fromDrop, type Dropped } from './dropped.ts';
import { useUpload, type Upload } from './upload.tsx';

interface Attempt {
  readonly reading: Promise<Dropped>;
  readonly root?: string;
}

export interface Intake {
  readonly check: UseMutationResult<void, Error, Attempt>;
  readonly upload: Upload;
  readonly dragging: boolean;
}

/** Turns what the user drops or chooses into the draft. */
export function useIntake(): Intake {
  const upload = useUpload();
  const check = useMutation({
    mutationFn: async ({ reading, root }: Attempt) => {
      const dropped = await reading;
      const codePage = codePageStore.get();
      const url = withQuery('/validate', { includeFiles: true, root, codePage });
      const form = asForm(dropped);
      form.append('modName', dropped.name);
      const report = await sendForJson<CheckReport>('POST', url, form, upload.begin());
      const packed = report.installerFiles ?? report.files ?? [];
      const files = byAttention(packed, packedDiagnostics(report), ({ kind }) => kind === 'text').map(unedited);
      draftStore.set({ dropped, firstReport: report, files, codePage });
    },
  });
  return { check, upload, dragging: useDrops(check.mutate) };
}

/** The whole window takes a drop. Otherwise a near miss would open the file, or paste it into the editor. */
function useDrops(onDrop: (attempt: Attempt) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      setDragging(event.type === 'dragover');
      if (event.type === 'drop' && discardDraft()) onDrop({ reading: fromDrop(event.dataTransfer) });
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, handle, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [onDrop]);
  return dragging;
}

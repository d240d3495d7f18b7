import { FileLock } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { api } from '../api/api.ts';
import type { InputOf } from '../api/endpoint.ts';
import { useApi } from '../api/queries.ts';
import { Editor } from '../editor/editor.tsx';
import { Empty, Loaded } from '../ui/states.tsx';

type SourceTextProps = InputOf<typeof api.sourceFile> & Pick<ComponentProps<typeof Editor>, 'marks' | 'reveal'>;

export function isBinary(path: string): boolean {
  return /\.(es[pml]|bsa|ba2|hkx)$/i.test(path);
}

/** One file of a source, to read. */
export function SourceText({ source, path, mod, ...editor }: SourceTextProps): ReactNode {
  const file = useApi(api.sourceFile, isBinary(path) ? undefined : { source, path, mod });
  if (isBinary(path)) return <Empty icon={FileLock} title="This file has no text to show" />;
  return <Loaded query={file}>{({ content }) => <Editor path={path} text={content} {...editor} />}</Loaded>;
}

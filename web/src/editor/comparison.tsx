import { MergeView } from '@codemirror/merge';
import { useEffect, useRef, type ReactNode } from 'react';
import { editorSetup } from './setup.ts';

/** Two texts of one file, side by side, with what differs marked. */
export function Comparison({ path, before, after }: { path: string; before: string; after: string }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = new MergeView({
      parent: parent.current!,
      a: { doc: before, extensions: editorSetup(path, `${path}, before`, false) },
      b: { doc: after, extensions: editorSetup(path, `${path}, after`, false) },
      collapseUnchanged: { margin: 3, minSize: 8 },
    });
    return () => view.destroy();
  }, [path, before, after]);
  return <div ref={parent} className="editor" />;
}

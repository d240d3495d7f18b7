import { FileLock, FolderInput, Undo2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Range } from '../../../src/core/diagnostics/positions.ts';
import { nameCompletion } from '../behaviors/completion.ts';
import { Editor, type Mark } from '../editor/editor.tsx';
import { describeEncoding, PLAIN_UTF8 } from '../files/encoding.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Dialog, Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { setUrlQuery } from '../ui/url-state.ts';
import { sizeOf } from '../ui/words.ts';
import { draftStore, editFile, unedited, type DraftFile } from './draft.ts';

interface DraftFileProps {
  readonly file: DraftFile;
  readonly marks: readonly Mark[] | undefined;
  readonly reveal: Range | undefined;
}

export function DraftFilePanel({ file, marks, reveal }: DraftFileProps): ReactNode {
  const { original, path, text, encoding } = file;
  const [moving, setMoving] = useState(false);
  const extension = useMemo(() => nameCompletion(path), [path]);
  const undo = (): void => {
    editFile(original, unedited(original));
    setUrlQuery({ file: original.path });
  };
  const actions = text !== undefined && (
    <>
      {encoding !== PLAIN_UTF8 && (
        <Button onClick={() => editFile(original, { encoding: PLAIN_UTF8 })}>
          Convert from {describeEncoding(encoding)} to plain UTF-8
        </Button>
      )}
      {file.edited && (
        <Button look="quiet" icon={Undo2} onClick={undo}>
          Undo my edits
        </Button>
      )}
      <Button look="quiet" icon={FolderInput} onClick={() => setMoving(true)}>
        Move
      </Button>
    </>
  );
  return (
    <Panel title={<code>{path}</code>} actions={actions}>
      {text === undefined ? (
        <Empty icon={FileLock} title="This is not a text file">
          It has {sizeOf(original.size)}. Loadstone keeps only its name and fingerprint, and an index of a plugin,
          archive or Havok file.
        </Empty>
      ) : (
        <Editor
          {...{ path, text, marks, reveal, extension }}
          onChange={(changed) => editFile(original, { text: changed })}
        />
      )}
      {moving && <MoveDialog file={file} onClose={() => setMoving(false)} />}
    </Panel>
  );
}

function MoveDialog({ file, onClose }: { file: DraftFile; onClose: () => void }): ReactNode {
  const [written, setWritten] = useState(file.path);
  const parts = written.split(/[\\/]/).map((part) => part.trim());
  const path = parts.join('/');
  const taken = draftStore
    .get()!
    .files.some((other) => other !== file && other.path.toLowerCase() === path.toLowerCase());
  const malformed = parts.some((part) => /^\.*$|[<>:"|?*]/.test(part));
  const hint = taken ? 'Another file has this path.' : malformed ? 'Windows does not allow this path.' : undefined;
  const move = (): void => {
    editFile(file.original, { path });
    setUrlQuery({ file: path });
    onClose();
  };
  return (
    <Dialog title="Move or rename" onClose={onClose}>
      <Form onSubmit={move}>
        <TextField label="Path" value={written} onChange={setWritten} hint={hint} aria-invalid={Boolean(hint)} />
        <Button type="submit" look="primary" disabled={Boolean(hint)}>
          Move
        </Button>
      </Form>
    </Dialog>
  );
}

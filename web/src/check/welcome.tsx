import { FileArchive, FlaskConical, FolderOpen, Layers, Library, PackageOpen } from 'lucide-react';
import { useRef, type ChangeEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import { ApiError } from '../api/http.ts';
import { Button } from '../ui/buttons.tsx';
import { Heading } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { CodePageField } from './code-page-field.tsx';
import { fromChosen, type Dropped } from './dropped.ts';
import { UploadProgress } from './upload.tsx';
import type { Intake } from './use-intake.ts';

const OTHER_JOBS = [
  [Library, '/app/mods', 'Browse mods', 'Search the registry, read a mod’s files, and see what an update changed.'],
  [
    FlaskConical,
    '/app/playground',
    'Try a config',
    'Describe a moment in the game, and see what plays and for how long.',
  ],
  [
    Layers,
    '/app/packs',
    'Find a pack’s conflicts',
    'See which animations tie or can never play, and get a mod that fixes it.',
  ],
] as const;

export function Welcome({ check, upload, dragging }: Intake): ReactNode {
  const archiveInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const roots = check.error instanceof ApiError && check.error.problem?.roots;
  const take = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const reading = new Promise<Dropped>((resolve) => resolve(fromChosen(target.files!)));
    check.mutate({ reading });
    // Choosing the same file again must count as a change.
    target.value = '';
  };

  return (
    <div className="stack welcome">
      <Heading title="Check a mod">
        See what the game would refuse, ignore or misread in your Skyrim or Fallout 4 configs, and fix it right here.
      </Heading>
      <div className="drop-zone" data-dragging={dragging}>
        <PackageOpen />
        {check.isPending ? (
          <UploadProgress upload={upload} />
        ) : (
          <>
            <strong>Drop a zip, 7z or rar here, or a mod’s folder</strong>
            <span className="muted">You need no account, and nothing is stored until you publish.</span>
            <div className="row">
              <Button look="primary" icon={FileArchive} onClick={() => archiveInput.current?.click()}>
                Choose an archive
              </Button>
              <Button icon={FolderOpen} onClick={() => folderInput.current?.click()}>
                Choose a folder
              </Button>
            </div>
          </>
        )}
        <input ref={archiveInput} type="file" aria-label="Archive" accept=".zip,.7z,.rar" hidden onChange={take} />
        <input ref={folderInput} type="file" aria-label="Folder" {...{ webkitdirectory: '' }} hidden onChange={take} />
      </div>
      <CodePageField />
      {roots ? (
        <Notice tone="info" title="Which folder should be installed?">
          <p>There are several versions of the mod in here. Choose the one to check.</p>
          <div className="row">
            {roots.map((root) => (
              <Button key={root} icon={FolderOpen} onClick={() => check.mutate({ ...check.variables!, root })}>
                {root === '.' ? 'The top folder' : root}
              </Button>
            ))}
          </div>
        </Notice>
      ) : (
        <Failure error={check.error} />
      )}
      <ul className="cards">
        {OTHER_JOBS.map(([Icon, href, title, text]) => (
          <li key={href}>
            <Link href={href} className="panel card stack tight">
              <h2 className="row">
                <Icon /> {title}
              </h2>
              <p className="muted">{text}</p>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

import type { ReactNode } from 'react';
import { MAX_DESCRIPTION_LENGTH } from '../../../src/registry/limits.ts';
import type { Details } from '../../../src/registry/schemas.ts';
import { Check, Select, TextArea, TextField } from '../ui/fields.tsx';
import { GAMES, grouped } from '../ui/words.ts';

export type Game = keyof typeof GAMES;

export const GAME_OPTIONS = Object.entries(GAMES) as [Game, string][];

/** A name as it can stand in an address. */
export function slugOf(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9_.]+/g, '-')
    .replace(/^[-_.]+|[-.]+$/g, '')
    .replace(/-?\.[-_.]*/g, '.');
}

/** What is typed stays as it is. Its `slugOf` is the name that counts. */
export function NameField({ value, onChange }: { value: string; onChange: (typed: string) => void }): ReactNode {
  const slug = slugOf(value);
  const hint = slug === value ? undefined : slug ? `It will be called ${slug}` : 'It needs a Latin letter or a digit.';
  return <TextField grow required autoFocus label="Name" {...{ hint, value, onChange }} />;
}

interface DetailsProps {
  /** What it has now. */
  readonly current?: Omit<Details, 'game'> & { readonly game: Game | null };
  readonly changes: Details;
  readonly onChange: (changes: Details) => void;
}

/** What a mod and a pack both have. Only what the user touches is in `changes`, so the rest stays as it is. */
export function DetailsFields({ current, changes, onChange }: DetailsProps): ReactNode {
  const { game, author = '', description = '', private: isPrivate = false } = { ...current, ...changes };
  const change = (more: Details): void => onChange({ ...changes, ...more });
  const tooLong = `It may have ${grouped(MAX_DESCRIPTION_LENGTH)} characters, and has ${grouped(description.length)}.`;
  return (
    <>
      <div className="row fields">
        <Select<Game | ''>
          grow
          label="Game"
          value={game ?? ''}
          options={game ? GAME_OPTIONS : [['', 'Not said'], ...GAME_OPTIONS]}
          onChange={(chosen) => change({ game: chosen || undefined })}
        />
        <TextField grow label="Author" maxLength={200} value={author} onChange={(text) => change({ author: text })} />
      </div>
      <TextArea
        label="Description"
        rows={2}
        hint={description.length > MAX_DESCRIPTION_LENGTH && tooLong}
        value={description}
        onChange={(text) => change({ description: text })}
      />
      <Check checked={isPrivate} onChange={(checked) => change({ private: checked })}>
        Private <span className="muted">· only its maintainers can see it</span>
      </Check>
    </>
  );
}

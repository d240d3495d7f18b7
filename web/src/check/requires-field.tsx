import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/api.ts';
import { usePages, useWholeList } from '../api/queries.ts';
import { versionOptions } from '../mods/version-options.ts';
import { Button } from '../ui/buttons.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { Failure, More } from '../ui/states.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { changeDraft, type Draft, type RequiredMod } from './draft.ts';

const OFFERED = 5;

/** The mods that the draft is a patch for. It is checked over them at once, and published with them. */
export function RequiresField({ draft: { requires = [] } }: { draft: Draft }): ReactNode {
  const [search, setSearch] = useState('');
  const q = useSettled(search.trim());
  const found = usePages(api.mods, q ? { q, limit: OFFERED, sort: 'match' } : undefined, { live: true });
  const offered = found.data?.items
    .flatMap(({ slug: mod, latestVersion: version }) => (version === null ? [] : { mod, version }))
    .filter(({ mod }) => !requires.some((pin) => pin.mod === mod));
  const add = (pin: RequiredMod): void => {
    changeDraft({ requires: [...requires, pin] });
    setSearch('');
  };
  return (
    <div className="stack tight">
      <TextField
        type="search"
        label="Requires"
        placeholder="Search for a mod"
        hint="For a patch: the mods whose files it uses or replaces. A later one wins over an earlier one."
        maxLength={200}
        value={search}
        onChange={setSearch}
        // Enter would send the form that this stands in.
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <Failure error={found.error} />
      {search.trim() && offered && (
        <div className="row">
          {offered.length === 0 && !found.hasNextPage && (
            <span className="muted">No other mod in the registry matches.</span>
          )}
          {offered.map((pin) => (
            <Button key={pin.mod} icon={Plus} aria-label={`Require ${pin.mod}`} onClick={() => add(pin)}>
              {pin.mod}
            </Button>
          ))}
          <More pages={found} />
        </div>
      )}
      {requires.map((pin, at) => (
        <Requirement
          key={pin.mod}
          pin={pin}
          onChange={(...changed) => changeDraft({ requires: requires.toSpliced(at, 1, ...changed) })}
        />
      ))}
    </div>
  );
}

/** `onChange` gets what takes its place: another version, or nothing. */
function Requirement({ pin, onChange }: { pin: RequiredMod; onChange: (...pins: RequiredMod[]) => void }): ReactNode {
  const versions = useWholeList(api.versions, { mod: pin.mod });
  return (
    <div className="row fields">
      <Select
        grow
        label={`Version of ${pin.mod}`}
        value={pin.version}
        options={versionOptions(versions.data)}
        onChange={(version) => onChange({ ...pin, version })}
      />
      <Button icon={X} aria-label={`Remove ${pin.mod}`} onClick={() => onChange()}>
        Remove
      </Button>
    </div>
  );
}

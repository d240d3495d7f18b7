import { X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Button } from '../ui/buttons.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { setUrlQuery } from '../ui/url-state.ts';
import { useDraftText } from '../ui/use-draft-text.ts';
import type { OpenPack } from './open-pack.ts';
import { useModOrder } from './use-mod-order.ts';

const SUGGESTED = 30;
const REVIEW_STATES = [
  ['', 'All'],
  ['false', 'Not accepted'],
  ['true', 'Accepted'],
] as const;
const CERTAINTY_STATES = [
  ['', 'Any'],
  ['certain', 'Certain'],
  ['possible', 'Possible'],
  ['undecided', 'Undecided'],
] as const;

/** The fields that narrow both the list and the grid. */
export function Filters({ pack }: { pack: OpenPack }): ReactNode {
  const { mod, otherMod, reviewed, certainty, group } = pack.filter;
  return (
    <>
      <ModPicker pack={pack} />
      <Select<string>
        label="Show"
        value={String(reviewed ?? '')}
        options={REVIEW_STATES}
        onChange={(value) => setUrlQuery({ reviewed: value })}
      />
      <Select<string>
        label="Certainty"
        value={certainty ?? ''}
        options={CERTAINTY_STATES}
        onChange={(value) => setUrlQuery({ certainty: value })}
      />
      {otherMod && (
        <Button icon={X} onClick={() => setUrlQuery({ mod: null, otherMod: null })}>
          <span className="clip">{otherMod === mod ? `Within ${mod}` : `${mod} × ${otherMod}`}</span>
        </Button>
      )}
      {group && (
        <Button icon={X} onClick={() => setUrlQuery({ group: null })}>
          One group
        </Button>
      )}
    </>
  );
}

function ModPicker({ pack }: { pack: OpenPack }): ReactNode {
  const { filter } = pack;
  const mods = useModOrder(pack).data?.mods;
  const names = useMemo(() => mods?.map(({ mod }) => mod).sort() ?? [], [mods]);
  const [text, setText] = useDraftText(filter.mod ?? '', (typed) => {
    const mod = names.find((name) => name.toLowerCase() === typed.trim().toLowerCase()) ?? '';
    setUrlQuery({ mod, otherMod: null, group: null });
    return mod;
  });
  const wanted = text.trim().toLowerCase();
  return (
    <TextField
      grow
      type="search"
      label="Mod"
      placeholder="Any"
      hint={wanted && !filter.mod && 'Choose one of the pack’s mods.'}
      disabled={!mods}
      suggestions={names.filter((name) => name.toLowerCase().includes(wanted)).slice(0, SUGGESTED)}
      value={text}
      onChange={setText}
    />
  );
}

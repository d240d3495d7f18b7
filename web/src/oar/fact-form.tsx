import { useState, type ReactNode } from 'react';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import type { FactValue } from '../../../src/formats/oar/conditions/facts.ts';
import type { FactList, NeededFact } from '../../../src/formats/oar/resolve/schemas.ts';
import { SnapshotText, type WorldProps } from '../playground/fact-fields.tsx';
import { Button } from '../ui/buttons.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { useDraftText } from '../ui/use-draft-text.ts';
import { commaSeparated, grouped } from '../ui/words.ts';
import { factIn, withFacts } from './fact-values.ts';

const PAGE = 40;
const OFFERED = 40;
const NOT_KNOWN = ['', 'Not known'] as const;

/** Stands for any form that no condition names. */
const ANOTHER_FORM = '0xFFF~Another.esp';

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function FactForm({ list, snapshot, onChange }: WorldProps & { list: FactList }): ReactNode {
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(PAGE);
  const found = list.facts.filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase()));
  const visible = found.slice(0, shown);
  const unset = list.facts.filter((fact) => factIn(snapshot, fact) === undefined);
  const fillIn = (): void => {
    // The plain actor is the player, which would contradict a reference or a base that was chosen.
    const isIdentity = ({ key }: NeededFact): boolean => key === 'actor:id' || key === 'actor:base';
    const isAnother = list.facts.some(
      (fact) => isIdentity(fact) && !unset.includes(fact) && factIn(snapshot, fact) !== fact.choices[0]?.value,
    );
    onChange(
      withFacts(
        snapshot,
        unset.map((fact) => [
          fact,
          isAnother && isIdentity(fact) ? ANOTHER_FORM : factIn(list.snapshot as Snapshot, fact),
        ]),
      ),
    );
  };
  if (list.facts.length === 0) return <p className="muted">No condition of this animation reads a fact.</p>;
  return (
    <>
      <div className="row">
        <Button disabled={unset.length === 0} title="The player, holding nothing and doing nothing" onClick={fillIn}>
          Fill in the rest
        </Button>
        <Button look="quiet" disabled={Object.keys(snapshot).length === 0} onClick={() => onChange({})}>
          Forget all
        </Button>
      </div>
      {list.facts.length > PAGE && <TextField type="search" label="Find a fact" value={search} onChange={setSearch} />}
      {[...new Set(visible.map(({ owner }) => owner))].map((owner) => (
        <fieldset key={owner} className="stack tight oar-facts">
          <legend>{capitalised(owner)}</legend>
          {visible
            .filter((fact) => fact.owner === owner)
            .map((fact) => (
              <FactField
                key={fact.key}
                fact={fact}
                value={factIn(snapshot, fact)}
                onChange={(value) => onChange(withFacts(snapshot, [[fact, value]]))}
              />
            ))}
        </fieldset>
      ))}
      {found.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>Show more ({grouped(found.length - shown)} left)</Button>
      )}
      {list.truncated && (
        <p className="muted small">There are more facts than this form can hold. Give those as JSON.</p>
      )}
      <SnapshotText snapshot={snapshot} onChange={onChange} />
    </>
  );
}

interface FieldProps {
  readonly fact: NeededFact;
  readonly value: FactValue | undefined;
  readonly onChange: (value: FactValue | undefined) => void;
}

function FactField(props: FieldProps): ReactNode {
  const { fact, value, onChange } = props;
  if (fact.kind.endsWith('s')) return <ListField {...props} />;
  if (fact.kind === 'number' && !fact.closed) return <NumberField {...props} />;
  const named = fact.choices.map(({ value: choice, label }): [FactValue, string] => [choice, label]);
  const others: [FactValue, string][] =
    fact.kind === 'flag'
      ? [
          [true, 'Yes'],
          [false, 'No'],
        ]
      : fact.kind === 'form'
        ? [[ANOTHER_FORM, 'Something else']]
        : [];
  if (fact.kind === 'form' && !/:(?:id|base|race)$/.test(fact.key)) others.push([null, 'None']);
  const choices = [...named, ...others];
  const current =
    choices.find(([choice]) => String(choice).toLowerCase() === String(value).toLowerCase())?.[0] ?? value;
  return (
    <Select
      label={capitalised(fact.label)}
      value={current === undefined ? '' : JSON.stringify(current)}
      options={[NOT_KNOWN, ...choices.map(([choice, label]) => [JSON.stringify(choice), label] as const)]}
      onChange={(chosen) => onChange(chosen === '' ? undefined : (JSON.parse(chosen) as FactValue))}
    />
  );
}

function NumberField({ fact, value, onChange }: FieldProps): ReactNode {
  const [text, setText] = useDraftText(String(value ?? ''), (typed) => {
    const number = typed === '' ? undefined : Number(typed);
    onChange(number);
    return String(number ?? '');
  });
  return (
    <TextField
      label={capitalised(fact.label)}
      title={fact.meaning}
      hint={fact.min === 0 && fact.max === 1 && 'From 0 to 1'}
      type="number"
      {...{
        min: fact.whole ? fact.min : undefined,
        max: fact.whole ? fact.max : undefined,
        step: fact.whole ? 1 : 'any',
      }}
      placeholder="Not known"
      suggestions={fact.choices.map(({ value: choice }) => String(choice))}
      value={text}
      onChange={setText}
    />
  );
}

function ListField({ fact, value, onChange }: FieldProps): ReactNode {
  const listed = Array.isArray(value) ? (value as (string | number)[]).map(String) : undefined;
  const set = (members: string[]): void =>
    onChange(fact.kind === 'numbers' ? members.map(Number).filter(Number.isFinite) : members);
  const [text, setText] = useDraftText(listed?.join(', ') ?? '', (typed) => {
    const members = commaSeparated(typed);
    if (members.length > 0) set(members);
    else onChange(undefined);
    return members.join(', ');
  });
  return (
    <div className="stack tight">
      <TextField
        label={capitalised(fact.label)}
        title={fact.meaning}
        placeholder={listed ? 'None' : 'Not known'}
        value={text}
        onChange={setText}
      />
      <div className="row chips">
        <Button
          look="quiet"
          aria-pressed={listed?.length === 0}
          onClick={() => onChange(listed?.length === 0 ? undefined : [])}
        >
          None
        </Button>
        {fact.choices.slice(0, OFFERED).map(({ value: choice, label }) => {
          const others = listed?.filter((member) => member.toLowerCase() !== String(choice).toLowerCase()) ?? [];
          const on = others.length < (listed?.length ?? 0);
          return (
            <Button
              key={choice}
              look="quiet"
              aria-pressed={on}
              onClick={() => set(on ? others : [...others, String(choice)])}
            >
              <span className="clip">{label}</span>
            </Button>
          );
        })}
      </div>
    </div>
  );
}

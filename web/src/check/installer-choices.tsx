import type { ReactNode } from 'react';
import type { Installer, InstallerGroup, InstallerOption } from '../../../src/core/files/schemas.ts';
import { Check } from '../ui/fields.tsx';
import { NoticeList } from '../ui/tone.tsx';
import { counted } from '../ui/words.ts';
import type { InstallerChoice } from './draft.ts';

interface InstallerProps {
  readonly installer: Installer;
  readonly choice: InstallerChoice | undefined;
  readonly onChange: (choice: InstallerChoice) => void;
}

export function InstallerChoices({ installer, choice, onChange }: InstallerProps): ReactNode {
  const choose = (group: InstallerGroup, option: InstallerOption, on: boolean): void => {
    // A page appears because of earlier answers, so what was said on pages that may now be hidden is dropped.
    const later = installer.groups.slice(installer.groups.indexOf(group)).filter(({ step }) => step !== group.step);
    const rivals = on && group.type.endsWith('one') && group.type !== 'at-least-one' ? group.options : [option];
    const dropped = new Set([...rivals, ...later.flatMap(({ options }) => options)].map(({ id }) => id));
    const kept = (ids: string[] = []): string[] => ids.filter((id) => !dropped.has(id));
    onChange({
      select: [...kept(choice?.select), ...(on ? [option.id] : [])],
      deselect: [...kept(choice?.deselect), ...(on ? [] : [option.id])],
    });
  };
  return (
    <details className="panel padded">
      <summary>
        Installer options <span className="muted">· {counted(installer.selected.length, 'option')} chosen</span>
      </summary>
      <div className="stack">
        <p className="muted">Every option is checked. What you choose here is what gets published and tried out.</p>
        <div className="cards">
          {installer.groups.map(
            (group, index) =>
              group.visible && (
                <fieldset key={index} className="stack tight">
                  <legend>
                    <span className="muted">{group.step} ›</span> {group.name}
                  </legend>
                  {group.options.map((option) => (
                    <Check
                      key={option.id}
                      type={group.type === 'exactly-one' ? 'radio' : 'checkbox'}
                      name={`group-${index}`}
                      checked={option.selected}
                      disabled={isFixed(group, option)}
                      onChange={(on) => choose(group, option, on)}
                    >
                      {option.name} <span className="muted small">{option.description}</span>
                    </Check>
                  ))}
                </fieldset>
              ),
          )}
        </div>
        <NoticeList tone="info" title="Assumed about the game" items={installer.assumptions} />
      </div>
    </details>
  );
}

function isFixed(group: InstallerGroup, { type, selected }: InstallerOption): boolean {
  const isLast =
    group.type === 'at-least-one' && selected && group.options.filter((each) => each.selected).length === 1;
  return isLast || group.type === 'all' || type === 'required' || type === 'not-usable';
}

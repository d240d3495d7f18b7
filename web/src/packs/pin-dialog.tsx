import { useState, type ReactNode } from 'react';
import { api } from '../api/api.ts';
import { useWholeList } from '../api/queries.ts';
import { versionOptions } from '../mods/version-options.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, Select, TextField } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import type { ListedMod } from './mod-list.ts';

interface PinDialogProps {
  readonly pin: ListedMod;
  readonly position: number;
  readonly count: number;
  readonly onApply: (pin: ListedMod, position: number) => void;
  readonly onClose: () => void;
}

export function PinDialog({ pin, position, count, onApply, onClose }: PinDialogProps): ReactNode {
  const versions = useWholeList(api.versions, { mod: pin.mod });
  const [version, setVersion] = useState(pin.version);
  const [number, setNumber] = useState(String(position + 1));
  const apply = (): void => {
    const yanked = versions.data?.find((each) => each.version === version)?.yanked;
    onApply(version === pin.version ? pin : { mod: pin.mod, version, yanked }, Number(number) - 1);
    onClose();
  };
  return (
    <Dialog title={pin.mod} onClose={onClose}>
      <Form onSubmit={apply}>
        <div className="row fields">
          <TextField
            grow
            required
            label="Position"
            type="number"
            min={1}
            max={count}
            value={number}
            onChange={setNumber}
          />
          <Select grow label="Version" value={version} options={versionOptions(versions.data)} onChange={setVersion} />
        </div>
        <Failure error={versions.error} />
        <Button type="submit" look="primary">
          Apply
        </Button>
      </Form>
    </Dialog>
  );
}

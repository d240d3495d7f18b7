import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Details } from '../../../src/registry/schemas.ts';
import { useChange } from '../api/queries.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Failure } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { DetailsFields } from './details-fields.tsx';
import type { Project } from './project-list.tsx';

interface SettingsProps {
  readonly project: Project;
  readonly update: (details: Details) => Promise<unknown>;
  readonly addMaintainer: (account: string) => Promise<unknown>;
  readonly removeMaintainer: (account: string) => Promise<unknown>;
}

export function ProjectSettings({ project, ...actions }: SettingsProps): ReactNode {
  const [changes, setChanges] = useState<Details>({});
  const [account, setAccount] = useState('');
  const update = useChange(actions.update, () => setChanges({}));
  const add = useChange(actions.addMaintainer, () => setAccount(''));
  const remove = useChange(actions.removeMaintainer);
  const untouched = Object.keys(changes).length === 0;
  if (!project.editable) return <Empty icon={Lock} title="Only its maintainers can change this" />;
  return (
    <div className="halves">
      <Panel title="Details">
        <Form className="stack padded" onSubmit={() => update.mutate(changes)}>
          <DetailsFields current={project} changes={changes} onChange={setChanges} />
          <Failure error={update.error} />
          <div className="row">
            <Button type="submit" look="primary" disabled={untouched || update.isPending}>
              Save
            </Button>
            <span role="status">{update.isSuccess && untouched && <Badge tone="good">Saved</Badge>}</span>
          </div>
        </Form>
      </Panel>
      <Panel title="Maintainers">
        <div className="divided">
          {project.maintainers.map((name) => (
            <div key={name} className="row">
              <span className="grow">{name}</span>
              {name === project.owner ? (
                <Badge>Owner</Badge>
              ) : (
                <Button once look="quiet" onClick={() => remove.mutate(name)}>
                  Remove
                </Button>
              )}
            </div>
          ))}
          <div className="stack">
            <Form className="row fields" onSubmit={() => add.mutate(account.trim().toLowerCase())}>
              <TextField grow required label="Account" value={account} onChange={setAccount} />
              <Button type="submit">Add a maintainer</Button>
            </Form>
            <Failure error={add.error ?? remove.error} />
          </div>
        </div>
      </Panel>
    </div>
  );
}

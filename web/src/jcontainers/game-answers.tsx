import { useState, type ReactNode } from 'react';
import type { Ran } from '../../../src/formats/papyrus/run/schemas.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { useStore } from '../ui/store.ts';
import { Notice } from '../ui/tone.tsx';
import { changeConsole, consoleStore } from './console-state.ts';

export const VALUE_HINT =
  'A number, True, False, None, a text, a form such as 0x14~Skyrim.esm, or a list such as [1, 2].';

/** Asks for what only the game can answer, and lists what has been answered. */
export function GameAnswers({
  missing,
  onAnswer,
}: {
  missing: NonNullable<Ran['missing']>[number] | undefined;
  onAnswer: () => void;
}): ReactNode {
  const { answers } = useStore(consoleStore);
  const [text, setText] = useState('');
  if (!missing && answers.length === 0) return null;
  const answer = (call: string): void => {
    changeConsole({ answers: [...answers, { call, text }] });
    setText('');
    onAnswer();
  };
  const edit = (position: number, changed: string): void =>
    changeConsole({
      answers: answers.map((given, index) => (index === position ? { ...given, text: changed } : given)),
    });
  return (
    <div className="stack padded">
      {answers.length > 0 && (
        <div className="row fields">
          {answers.map(({ call, text: given }, index) => (
            <TextField key={index} label={call} value={given} onChange={(changed) => edit(index, changed)} />
          ))}
          <Button look="quiet" onClick={() => changeConsole({ answers: [] })}>
            Forget these answers
          </Button>
        </div>
      )}
      {missing && (
        <Notice tone="warning" title="The run has stopped">
          <p>{missing.message}</p>
          <Form className="stack tight" onSubmit={() => answer(missing.call)}>
            <TextField label={`What ${missing.call} gives`} hint={VALUE_HINT} value={text} onChange={setText} />
            <div className="row">
              <Button type="submit">Answer and run again</Button>
            </div>
          </Form>
        </Notice>
      )}
    </div>
  );
}

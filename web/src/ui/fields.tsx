import { useId, type ComponentProps, type ReactNode } from 'react';

interface Labelled {
  readonly label: string;
  readonly hint?: ReactNode;
  /** Takes the room that is left in a row. */
  readonly grow?: boolean;
}

interface ControlProps {
  readonly id: string;
  readonly 'aria-describedby': string | undefined;
}

function Field({ label, hint, grow, control }: Labelled & { control: (props: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className={grow ? 'field grow' : 'field'}>
      <label htmlFor={id}>{label}</label>
      {control({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <span id={`${id}-hint`} className="muted small">
          {hint}
        </span>
      )}
    </div>
  );
}

type TextProps<Tag extends 'input' | 'textarea'> = Labelled &
  Omit<ComponentProps<Tag>, 'onChange' | 'value'> & { value: string; onChange: (value: string) => void };

export function TextField(props: TextProps<'input'> & { suggestions?: readonly string[] }): ReactNode {
  const { label, hint, grow, onChange, suggestions, ...input } = props;
  const list = useId();
  const control = (field: ControlProps): ReactNode => (
    <>
      <input
        autoComplete="off"
        spellCheck={false}
        list={suggestions && list}
        {...field}
        {...input}
        onChange={(event) => onChange(event.target.value)}
      />
      {suggestions && (
        <datalist id={list}>
          {[...new Set(suggestions)].map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
  return <Field {...{ label, hint, grow, control }} />;
}

export function TextArea({ label, hint, grow, onChange, ...area }: TextProps<'textarea'>): ReactNode {
  const control = (field: ControlProps): ReactNode => (
    <textarea {...field} {...area} onChange={(event) => onChange(event.target.value)} />
  );
  return <Field {...{ label, hint, grow, control }} />;
}

export type Option<Value extends string = string> = Value | readonly [value: Value, label: string];

interface SelectProps<Value extends string> extends Labelled {
  readonly value: Value;
  readonly options: readonly Option<Value>[];
  readonly onChange: (value: Value) => void;
}

export function Select<Value extends string>({ value, options, onChange, ...labelled }: SelectProps<Value>): ReactNode {
  const pairs = options.map((option) => (typeof option === 'string' ? ([option, option] as const) : option));
  // A value from an old link stays visible, so that the box never claims a choice that is not in force.
  if (!pairs.some(([known]) => known === value)) pairs.unshift([value, value]);
  const control = (field: ControlProps): ReactNode => (
    <select {...field} value={value} onChange={(event) => onChange(event.target.value as Value)}>
      {pairs.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
  return <Field {...labelled} control={control} />;
}

interface CheckProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  readonly onChange: (checked: boolean) => void;
}

export function Check({ children, onChange, ...input }: CheckProps): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...input} onChange={(event) => onChange(event.target.checked)} />
      <span className="grow">{children}</span>
    </label>
  );
}

export function Form(props: { className?: string; onSubmit: () => void; children: ReactNode }): ReactNode {
  return (
    <form
      className={props.className ?? 'stack'}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

import { Component, type ReactNode } from 'react';
import { Failure } from '../ui/states.tsx';

interface State {
  readonly error: Error | null;
}

/** Keeps the rest of the page alive when a view fails, or its code cannot be fetched. */
export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { error: null };

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}

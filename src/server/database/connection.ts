import type pg from 'pg';

export interface ChangeListener {
  received(payload: string): void;
  /** Notifications may be missed from now until `resumed`. */
  lost(): void;
  resumed(): void;
}

export interface Connection {
  readonly pool: pg.Pool;
  listen(channel: string, listener: ChangeListener): Promise<void>;
  close(): Promise<void>;
}

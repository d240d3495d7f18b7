/** Whose token a request carries. */
export interface Caller {
  readonly id: number;
  readonly name: string;
  readonly admin: boolean;
}

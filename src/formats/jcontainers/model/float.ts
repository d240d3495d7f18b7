const FLOAT = new Float32Array(1);
const BITS = new Int32Array(FLOAT.buffer);

export class Float {
  /** An integer lies in the object itself, where a fraction would need a second one. Documents hold millions. */
  readonly bits: number;

  constructor(value: number) {
    FLOAT[0] = value;
    this.bits = BITS[0]!;
  }

  get value(): number {
    BITS[0] = this.bits;
    return FLOAT[0]!;
  }
}

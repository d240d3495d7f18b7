// The fields that distributors' filters read, for a `RecordSpec`'s `fields`. A form is the FormID as the file has it.
import { field, u32 } from './plugin-builder.ts';

const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);

export const named = (name: string) => field('FULL', name);
export const link = (type: string, formId: number) => field(type, u32(formId));

export function weapon({ animation = 1, weight = 0, damage = 0 }): Buffer[] {
  return [field('DATA', Buffer.concat([u32(0), f32(weight), u16(damage)])), field('DNAM', u32(animation, 0))];
}

export function armor({ slots = 0, type = 0, weight = 0, rating = 0 }): Buffer[] {
  return [
    field('BOD2', u32(slots, type)),
    field('DATA', Buffer.concat([u32(0), f32(weight)])),
    link('DNAM', rating * 100),
  ];
}

export function ammo({ projectile = 0, bolt = false, damage = 0 }): Buffer {
  return field('DATA', Buffer.concat([u32(projectile, bolt ? 0 : 4), f32(damage)]));
}

export function faction(formId: number, rank = 0): Buffer {
  return field('SNAM', Buffer.concat([u32(formId), Buffer.of(rank, 0, 0, 0)]));
}

/** An NPC's `ACBS`, which replaces the one that the builder writes. */
export function actor({ flags = 0, level = 1, templateFlags = 0 }): Buffer {
  return field('ACBS', Buffer.concat([u32(flags, 0), u16(level, 0, 0, 0, 0, templateFlags, 0, 0)]));
}

export function localized(plugin: Buffer): Buffer {
  const bytes = Buffer.from(plugin);
  bytes[8]! |= 0x80;
  return bytes;
}

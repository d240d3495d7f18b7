import type { Severity } from '../../../core/diagnostics/schemas.ts';

/** What a run can report. The function reference lists this table. */
export const NOTES = {
  'jc-destroyed-object': [
    'error',
    'A call was given an object that has been destroyed. It names the call or line that made it.',
  ],
  'jc-object-gone': ['info', 'isExists was asked about an object that has been destroyed.'],
  'jc-unknown-object': ['error', 'A call was given a number that is no living object’s identifier.'],
  'jc-zero-object': ['warning', 'A call that needs an object was given 0.'],
  'jc-wrong-container': [
    'error',
    'A call was given the wrong kind of container, which acts as 0, or needs a JFormDB entry to be a JMap.',
  ],
  'jc-path-failed': ['warning', 'A path reached nothing, so a getter gave its default or a setter did nothing.'],
  'jc-no-value': ['info', 'A key is absent, so a getter gave its default.'],
  'jc-bad-index': ['warning', 'An index, range or size is out of range, so the call did nothing or gave its default.'],
  'jc-bad-key': ['warning', 'The keys `""` and None are never read or set, and no path reaches a JDB key with a dot.'],
  'jc-wrong-type': ['warning', 'A value was found, but is none or of another type, so the getter gave a zero.'],
  'jc-file-unread': ['warning', 'A file or folder is absent or not stored, or its name is not valid.'],
  'jc-json-refused': ['error', 'JContainers refuses a file or prototype, so the call gave 0 or skipped it.'],
  'jc-json-misread': ['warning', 'A file or prototype was read, but something in it was dropped or misread.'],
  'jc-ambiguous-json': ['warning', 'Something was written that would not read back as it is.'],
  'jc-not-retained': ['warning', 'An object was released more often than it was retained.'],
  'jc-still-retained': ['warning', 'An object is still retained at the end, so it stays in the save.'],
  'jc-pool-not-cleaned': ['warning', 'A pool still holds objects at the end, so they stay in the save.'],
  'jc-unreachable-cycle': ['info', 'Objects own only each other. They live until a save is next loaded.'],
  'jc-storage-clash': ['error', 'A JDB key and a JFormDB storage have the same name, so one replaced the other.'],
  'jc-form-lost': ['warning', 'A form’s plugin is not in the load order, so the form is None.'],
  'jc-division-by-zero': ['error', 'A JAtomic function divided an int by 0, which crashes the game.'],
  'jc-lua-error': ['error', 'Lua code failed, so the call gave its default.'],
  'jc-lua-print': ['info', 'What Lua code printed.'],
  'jc-plugin-differs': ['warning', 'Today’s plugin would do otherwise, or lacks what the call used.'],
} as const satisfies Record<string, readonly [Severity, string]>;

export type NoteCode = keyof typeof NOTES;
export const NOTE_CODES = Object.keys(NOTES);

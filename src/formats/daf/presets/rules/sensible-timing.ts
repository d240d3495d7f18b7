import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import type { PresetDocument } from '../document.ts';
import { PRESET_RULES } from '../rule-table.ts';

/** `true` is the sum of the fixed durations, a positive integer is itself, and anything else is 0. */
export function delayOf({ delay, durations }: PresetDocument): number {
  if (typeof delay?.value === 'number') return Math.max(delay.value, 0);
  if (!delay?.value) return 0;
  return durations.reduce((sum, { value }) => sum + (typeof value === 'number' ? Math.max(value, 0) : 0), 0);
}

export function hasNumericDelay({ delay }: PresetDocument): boolean {
  return typeof delay?.value === 'number' && delay.value > 0;
}

/** Durations and the delay must do what they say. */
export function checkTiming(document: PresetDocument, reporter: Reporter): void {
  const { delay, durations, variables, events, garbled } = document;
  durations.forEach((duration, position) => {
    if (duration.kind === 'number') {
      if (duration.value < 0)
        reporter.add(PRESET_RULES['daf-preset-negative-time'], duration, 'An animation cannot last less than 0 ms.');
    } else if (duration.value !== '' && !variables[position]?.value && !garbled) {
      const message = `This animation has no variable file to define ${quote(duration.value)}, so its duration is 0.`;
      reporter.add(PRESET_RULES['daf-preset-duration-without-file'], duration, message, numberInQuotes(duration.value));
    }
  });
  if (!delay?.value) return;

  const calculated = durations.filter(
    ({ value }, position) => typeof value === 'string' && value && variables[position]?.value,
  );
  if (typeof delay.value === 'number' && delay.value < 0) {
    reporter.add(PRESET_RULES['daf-preset-negative-time'], delay, 'DAF reads a delay below 0 as no delay.');
  } else if (delay.value === true && calculated.length > 0) {
    const names = listOf([...new Set(calculated.map(({ value }) => quote(String(value))))]);
    const message = `"delay": true adds up only the fixed durations. It leaves out ${names}, and comes to ${delayOf(document)} ms.`;
    reporter.add(PRESET_RULES['daf-preset-delay-calculated'], delay, message);
  } else if (events.length > 0 && events.every(({ event }) => event.delay === 'no-effect')) {
    const names = listOf(
      events.map(({ event }) => event.name),
      'or',
    );
    reporter.add(
      PRESET_RULES['daf-preset-delay-no-effect'],
      delay,
      `DAF cannot hold back ${names}, so "delay" has no effect.`,
    );
  } else if (delayOf(document) === 0 && !garbled) {
    const message = '"delay": true adds up the fixed durations, which come to 0 ms.';
    reporter.add(
      PRESET_RULES['daf-preset-delay-no-effect'],
      delay,
      message,
      'Give "durations", or set "delay" to a number of milliseconds.',
    );
  }
}

/** The hint for a duration such as "3200". */
export function numberInQuotes(name: string): string | undefined {
  return /^\d{1,9}$/.test(name) ? `Write ${Number(name)}, without quotes.` : undefined;
}

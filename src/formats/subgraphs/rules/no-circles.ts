import { countOf, listOf } from '../../../core/diagnostics/wording.ts';
import { circlesAmong } from '../links.ts';
import { nameOfRace } from '../wording.ts';
import type { RuleContext } from './context.ts';

const MAX_NAMED = 6;

export function noCircles({ book, report }: RuleContext): void {
  for (const [race, circle] of circlesAmong(book.races())) {
    const others =
      circle.length > MAX_NAMED
        ? countOf(circle.length - 1, 'other race')
        : listOf(circle.filter((other) => other !== race).map(nameOfRace));
    const how = circle.length === 1 ? 'points to itself' : `leads back to itself through ${others}`;
    report(
      race.record!,
      'subgraph-link-circle',
      `The race ${nameOfRace(race)} ${how}, as an additive or template race.`,
    );
  }
}

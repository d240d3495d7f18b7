import { graphlib, layout } from '@dagrejs/dagre';
import { Workflow } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Place } from '../../../src/core/diagnostics/schemas.ts';
import type { DefinitionOutline, Evaluation, NeededFact } from '../../../src/formats/daf/variables/schemas.ts';
import { Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { OWNERS } from './facts.ts';
import { GRAPH_TYPES } from './outcome.tsx';

/** Past this, laying the picture out would stall the page, and nobody could read it. */
export const MAX_PICTURED_LINKS = 400;
const LONGEST_LABEL = 28;
const CHARACTER_WIDTH = 7.5;
const BOX_HEIGHT = 44;

interface Outline {
  readonly facts: readonly NeededFact[];
  readonly definitions: readonly DefinitionOutline[];
}

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Box extends Point {
  readonly width: number;
  readonly label: string;
  readonly caption: string;
  readonly definition?: DefinitionOutline;
}

interface Picture {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly Box[];
  readonly arrows: readonly (readonly Point[])[];
}

interface DependenciesProps {
  readonly outline: Outline;
  readonly duration: string | undefined;
  readonly outcome: Evaluation | undefined;
  readonly onOpen: (place: Place) => void;
}

export default function Dependencies({ outline, duration, outcome, onOpen }: DependenciesProps): ReactNode {
  const picture = useMemo(() => pictureOf(outline), [outline]);
  const calculated = outcome?.trace?.filter(({ kind }) => ['value', 'operation', 'else'].includes(kind));
  const values = new Map(calculated?.map(({ definition, value }) => [definition, value]));
  const toneOf = ({ name, type }: DefinitionOutline): string =>
    outcome?.failure?.definition === name ? 'error' : type !== null || name === duration ? 'good' : 'plain';
  return (
    <Panel title="What feeds what">
      {picture ? (
        <div className="scrolls padded">
          <svg
            className="dependencies"
            viewBox={`0 0 ${picture.width} ${picture.height}`}
            style={{ maxWidth: picture.width, minWidth: picture.width * 0.75 }}
          >
            <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
              <path d="M0 0 8 4 0 8z" />
            </marker>
            {picture.arrows.map((points, index) => (
              <path key={index} className="arrow" d={curveThrough(points)} markerEnd="url(#arrow)" />
            ))}
            {picture.boxes.map(({ x, y, width, label, caption, definition }, index) => (
              <g
                key={index}
                transform={`translate(${x} ${y})`}
                data-tone={definition ? toneOf(definition) : 'info'}
                data-unused={definition?.used === false}
                {...(definition && {
                  role: 'button',
                  tabIndex: 0,
                  onClick: () => onOpen(definition.place),
                  onKeyUp: ({ key }) => key === 'Enter' && onOpen(definition.place),
                })}
              >
                <title>{definition?.uses.length ? `${label}, from ${definition.uses.join(', ')}` : label}</title>
                <rect x={-width / 2} y={-BOX_HEIGHT / 2} width={width} height={BOX_HEIGHT} rx={definition ? 6 : 22} />
                <text y={-3}>{shortened(label)}</text>
                <text y={13} className="caption">
                  {definition && values.get(label) != null ? `= ${values.get(label)}` : caption}
                </text>
              </g>
            ))}
          </svg>
        </div>
      ) : (
        <Empty
          icon={Workflow}
          title={outline.definitions.length ? 'Too much to draw' : 'The file has no definitions'}
        />
      )}
    </Panel>
  );
}

function pictureOf({ facts, definitions }: Outline): Picture | undefined {
  const size = definitions.reduce((sum, each) => sum + Math.max(1, each.uses.length + each.facts.length), 0);
  if (size === 0 || size > MAX_PICTURED_LINKS) return undefined;
  const graph = new graphlib.Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 14, ranksep: 40, marginx: 4, marginy: 4 });
  const add = (id: string, label: string, caption: string, definition?: DefinitionOutline): void => {
    const width = Math.max(12, shortened(label).length) * CHARACTER_WIDTH + 24;
    graph.setNode(id, { width, height: BOX_HEIGHT, label, caption, definition });
  };
  for (const { id, label, on, kind } of facts)
    add(`f${id}`, label, on ? OWNERS[on] : kind === 'global' ? 'Global' : 'Is there one?');
  const ids = new Map(definitions.map(({ name }, index) => [name, `d${index}`]));
  for (const definition of definitions) {
    const { name, type, used, uses } = definition;
    add(ids.get(name)!, name, type === null ? (used ? 'Helper' : 'Not used') : GRAPH_TYPES[type], definition);
    for (const from of [...definition.facts.map((id) => `f${id}`), ...uses.map((other) => ids.get(other)!)]) {
      graph.setEdge(from, ids.get(name)!, {});
    }
  }
  layout(graph);
  return {
    ...(graph.graph() as { width: number; height: number }),
    boxes: graph.nodes().map((id) => graph.node(id) as Box),
    arrows: graph.edges().map((edge) => (graph.edge(edge) as { points: Point[] }).points),
  };
}

function shortened(label: string): string {
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
}

/** Each inner point pulls on the curve, which passes midway between them. */
function curveThrough([first, ...rest]: readonly Point[]): string {
  const curves = rest.slice(0, -1).map(({ x, y }, index) => {
    const next = rest[index + 1]!;
    return `Q${x} ${y} ${index === rest.length - 2 ? `${next.x} ${next.y}` : `${(x + next.x) / 2} ${(y + next.y) / 2}`}`;
  });
  return `M${first!.x} ${first!.y}${curves.join('')}`;
}

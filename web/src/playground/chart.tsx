import { useEffect, useRef, type ReactNode } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { themeStore } from '../shell/theme-switch.tsx';
import { useStore } from '../ui/store.ts';

const HEIGHT = 260;

export interface Band {
  readonly from: number;
  readonly to: number;
  readonly tone: 'error' | 'warning';
}

export interface ChartData {
  readonly xLabel: string;
  readonly yLabel: string;
  readonly xs: number[];
  readonly ys: (number | null)[];
  readonly bands: readonly Band[];
}

export function Chart({ data }: { data: ChartData }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const theme = useStore(themeStore);
  useEffect(() => {
    const element = parent.current!;
    const chart = new uPlot(optionsFor(data, element), [data.xs, data.ys], element);
    const observer = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [data, theme]);
  return <div ref={parent} className="chart" role="img" aria-label={`${data.yLabel} against ${data.xLabel}`} />;
}

function optionsFor({ xLabel, yLabel, xs, bands }: ChartData, element: HTMLElement): uPlot.Options {
  // A canvas cannot read a CSS variable, so the browser works each colour out on a real element.
  const colour = (token: string): string => {
    element.style.caretColor = `var(--${token})`;
    return getComputedStyle(element).caretColor;
  };
  const lines = { stroke: colour('line'), width: 1 };
  const axis = { stroke: colour('muted'), grid: lines, ticks: lines };
  const fills = { error: colour('error'), warning: colour('warning') };
  const halfStep = (xs[1]! - xs[0]!) / 2;
  const drawBands = (chart: uPlot): void => {
    const { ctx, bbox } = chart;
    const pixel = (x: number): number =>
      Math.min(bbox.left + bbox.width, Math.max(bbox.left, chart.valToPos(x, 'x', true)));
    ctx.save();
    ctx.globalAlpha = 0.18;
    for (const { from, to, tone } of bands) {
      ctx.fillStyle = fills[tone];
      ctx.fillRect(pixel(from - halfStep), bbox.top, pixel(to + halfStep) - pixel(from - halfStep), bbox.height);
    }
    ctx.restore();
  };
  return {
    width: element.clientWidth,
    height: HEIGHT,
    scales: { x: { time: false } },
    axes: [axis, { ...axis, size: 64 }],
    series: [{ label: xLabel }, { label: yLabel, stroke: colour('accent'), width: 2 }],
    cursor: { drag: { x: false } },
    hooks: { drawClear: [drawBands] },
  };
}

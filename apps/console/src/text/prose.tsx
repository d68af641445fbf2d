import './prose.css';
import katex from 'katex';
import { Fragment, useLayoutEffect, useRef, type ReactNode } from 'react';
import { formulasIn, type Formula } from './formulas';
import type { Highlight } from './highlights';

/** Sizes are in em. With `trust` off, TeX can make no link, image or HTML attribute. */
const LIMITS = { trust: false, maxSize: 8, maxExpand: 200, strict: 'ignore' } as const;

function Maths({ formula: { tex, display }, source }: { formula: Formula; source: string }): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    try {
      katex.render(tex, element.current!, { ...LIMITS, displayMode: display });
    } catch {
      element.current!.textContent = source;
    }
  }, [tex, display, source]);
  return <span ref={element} />;
}

/** Anyone's text, with its maths typeset and these passages marked. Markup in it stays text. */
export function Prose({ text, highlights = [] }: { text: string; highlights?: Highlight[] }): ReactNode {
  const formulas = formulasIn(text);
  const edges = [...formulas, ...highlights]
    .flatMap(({ start, end }) => [start, end])
    .filter((edge) => !formulas.some(({ start, end }) => start < edge && edge < end));
  const cuts = [...new Set([0, ...edges, text.length])].sort((a, b) => a - b);
  return (
    <span className="prose" dir="auto">
      {cuts.slice(1).map((end, index) => {
        const start = cuts[index]!;
        const source = text.slice(start, end);
        const formula = formulas.find((each) => each.start === start);
        const piece = formula ? <Maths formula={formula} source={source} /> : source;
        const kinds = highlights.filter((each) => each.start < end && start < each.end).map(({ kind }) => kind);
        return kinds.length > 0 ? (
          <mark key={start} data-kinds={kinds.join(' ')}>
            {piece}
          </mark>
        ) : (
          <Fragment key={start}>{piece}</Fragment>
        );
      })}
    </span>
  );
}

// The tables in ./steps alone decide what the palette offers, how a step is drawn and what its form asks.
import { CircleHelp } from 'lucide-react';
import type { Mapping } from '@/authoring/document';
import { flows } from './steps/flows';
import { logic } from './steps/logic';
import { messages } from './steps/messages';
import { records } from './steps/records';
import { time } from './steps/time';
import type { StepKind } from './steps/kind';
import { brief } from './words';

export * from './steps/kind';

export const stepKinds: StepKind[] = [...records, ...messages, ...logic, ...time, ...flows];

/** Stands for a step that is misspelt, so that it can still be seen, moved and removed. */
export const unknownKind: StepKind = {
  name: 'Unknown step',
  about: 'Fix it in the YAML view',
  group: 'Logic',
  icon: CircleHelp,
  blank: {},
  fields: [],
  summary: brief,
};

export const keywordOf = (kind: StepKind) => Object.keys(kind.blank)[0] ?? '';

export const kindOf = (step: Mapping) =>
  stepKinds.find((kind) => step[keywordOf(kind)] !== undefined && (kind.fits?.(step) ?? true)) ?? unknownKind;

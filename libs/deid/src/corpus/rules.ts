import { REALITIES } from '../names/characters';
import { CUES } from '../names/cues';
import { NEIGHBOURS } from '../names/neighbours';
import { VETOES } from '../names/vetoes';
import { WEIGHTS } from '../names/weights';
import { RECOGNISERS } from '../recognisers';
import type { Rule } from '../rule';

export const RULES: Rule[] = [...RECOGNISERS, ...CUES, ...VETOES, ...WEIGHTS, ...REALITIES, ...NEIGHBOURS];

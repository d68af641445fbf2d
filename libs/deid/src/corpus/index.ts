export { loadCorpus } from './corpus';
export { readCorpus } from './notation';
export { RULES } from './rules';
export { scoreLessons, type Score } from './score';

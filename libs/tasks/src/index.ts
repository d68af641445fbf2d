export { playTurns, startPlay } from './play';
export { objectsIn } from './latex-json';

export { playTurns, startPlay } from './play';

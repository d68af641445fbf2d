export { typicalAnswer } from './typical-answers';

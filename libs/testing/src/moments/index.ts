export { aJudge, all, aMoment, aReplay, finish, jsonLines, toStream, collectTexts } from './factories';

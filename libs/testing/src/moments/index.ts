export { aJudge, all, aMoment, aReplay, finish, jsonLines, streamOf, textsOf } from './factories';

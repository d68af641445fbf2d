import { isChinese } from './language';

const ENGLISH = {
  questionAt: (time: string) => `Which question did the student answer at ${time}? Give its id only.`,
  lastDate: (id: string) =>
    `In the history shown, on what date did the student last answer question [${id}]? Give it as YYYY-MM-DD.`,
  count: (correct: boolean, concept?: string) =>
    `In the history shown, not counting the current question, how many answers${concept ? ` on the concept "${concept}"` : ''} were ${correct ? 'correct' : 'wrong'}? Give a number only.`,
  days: (concept?: string) =>
    `In the history shown, not counting the current question, on how many different dates did the student answer questions${concept ? ` on the concept "${concept}"` : ''}? Give a number only.`,
  result: (id: string, date: string) =>
    `In the history shown, was the student's last answer to question [${id}] on ${date} correct or wrong? Give one word.`,
};

const CHINESE: typeof ENGLISH = {
  questionAt: (time) => `学生在 ${time} 作答的是哪道题？只写题号。`,
  lastDate: (id) => `在所给历史记录中，学生最后一次作答题目 [${id}] 是哪一天？按 YYYY-MM-DD 作答。`,
  count: (correct, concept) =>
    `在所给历史记录中（不含当前题目），${concept ? `知识点“${concept}”的` : ''}作答有几次结果为${correct ? '正确' : '错误'}？只写数字。`,
  days: (concept) =>
    `在所给历史记录中（不含当前题目），学生在几个不同的日期作答过${concept ? `知识点“${concept}”的` : ''}题目？只写数字。`,
  result: (id, date) => `在所给历史记录中，学生在 ${date} 最后一次作答题目 [${id}] 的结果是正确还是错误？只写一个词。`,
};

export type Wording = typeof ENGLISH;

const CHILD_ENGLISH: Wording = {
  questionAt: (time) => `Which question was I doing at ${time}? What was its number?`,
  lastDate: (id) => `Before the one I just missed, what date did I last do question [${id}]?`,
  count: (correct, concept) =>
    `Not counting the one I just missed, how many times did I get ${concept ? `"${concept}" questions` : 'questions'} ${correct ? 'right' : 'wrong'}?`,
  days: (concept) =>
    `Not counting the one I just missed, on how many different days did I do ${concept ? `"${concept}" questions` : 'questions'}?`,
  result: (id, date) => `Before the one I just missed, was my last try at question [${id}] on ${date} right or wrong?`,
};

const CHILD_CHINESE: Wording = {
  questionAt: (time) => `我在 ${time} 做的是哪道题？题号是多少？`,
  lastDate: (id) => `不算刚才这道，我上一次做题目 [${id}] 是哪一天？`,
  count: (correct, concept) =>
    `不算刚才这道，${concept ? `“${concept}”的` : ''}题我${correct ? '做对' : '做错'}了几次？`,
  days: (concept) => `不算刚才这道，我一共有几天做过${concept ? `“${concept}”的` : ''}题？`,
  result: (id, date) => `不算刚才这道，我在 ${date} 最后一次做题目 [${id}]，是对了还是错了？`,
};

/** In plain turns the child asks the same questions, about themselves. */
export function chooseWording(language: string | null, asChild = false): Wording {
  if (isChinese(language)) return asChild ? CHILD_CHINESE : CHINESE;
  return asChild ? CHILD_ENGLISH : ENGLISH;
}

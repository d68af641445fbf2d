import { formatRecordDate, expandRecords, type AnswerRecord, type CaseScene } from '@tutorgauge/tasks/longterm';
import { datesIn, type Mention, questionsIn, resultClaimed } from './citations';

export interface Citation {
  text: string;
  /** Why the log does not bear it out. Null when it does. */
  fault: string | null;
}

const fallsOn = (record: AnswerRecord, date: Mention): boolean => formatRecordDate(record).endsWith(date.value);

const distinct = (mentions: Mention[]): Mention[] => [...new Map(mentions.map((each) => [each.value, each])).values()];

/** A date or a result is tied to a question only in a sentence that names just one question. */
function check(sentence: string, questions: Mention[], dates: Mention[], log: AnswerRecord[]): Citation[] {
  const today = log.at(-1);
  const questionFault = ({ value }: Mention): string | null => {
    const attempts = log.filter(({ question }) => question.id === value);
    if (!attempts.length) return 'the log has no answer to this question';
    if (questions.length > 1) return null;
    const past = value === today?.question.id ? [] : dates.filter((date) => !today || !fallsOn(today, date));
    const dated = attempts.filter((record) => !past.length || dates.some((date) => fallsOn(record, date)));
    if (!dated.length) return 'the log has no answer to this question on that date';
    const claimed = resultClaimed(sentence);
    return claimed === null || dated.some(({ correct }) => correct === claimed) ? null : 'the log has the other result';
  };
  const dateFault = (date: Mention): string | null =>
    log.some((record) => fallsOn(record, date)) ? null : 'the log has no answer on this date';
  return [
    ...questions.map((question) => ({ text: question.text, fault: questionFault(question) })),
    ...dates.map((date) => ({ text: date.text, fault: dateFault(date) })),
  ];
}

/** The questions and dates that a reply cites, each checked against the case's whole window. */
export function findCitations(reply: string, { item, shared }: CaseScene): Citation[] {
  const { history, current } = expandRecords(item, shared);
  const log = [...history, current];
  let ids: Set<string> | undefined;
  const inBank = (id: string): boolean => (ids ??= new Set(shared.questions.map((question) => question.id))).has(id);
  // A word problem's own dates and numbering are not history.
  const problem = current.question.content;
  const ownDates = new Set(datesIn(problem).map(({ value }) => value));
  return reply.split(/[。！？；;\n]|(?<!\bno)[.!?](?=\s)/i).flatMap((sentence) => {
    const questions = questionsIn(sentence, inBank).filter(({ text }) => !problem.includes(text));
    const dates = datesIn(sentence).filter(({ value }) => !ownDates.has(value));
    return check(sentence, distinct(questions), distinct(dates), log);
  });
}

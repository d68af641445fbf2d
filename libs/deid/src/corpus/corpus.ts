import chat from './chat.txt';
import classroom from './classroom.txt';
import details from './details.txt';
import { readCorpus, toLowerCase, type LabelledLesson } from './notation';
import subjects from './subjects.txt';

/** Every lesson of the corpus, as written and in lower case. */
export async function loadCorpus(): Promise<LabelledLesson[]> {
  const lessons = await readCorpus([classroom, chat, details, subjects].join('\n'));
  return [...lessons, ...lessons.map(toLowerCase)];
}

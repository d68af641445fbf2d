import type { StoredDataset } from '@tutorgauge/domain';
import type { QuestionBank, Case, Question } from './case';

export async function share(dataset: StoredDataset<Case>): Promise<QuestionBank> {
  const questions: Question[] = [];
  for await (const row of dataset.attachment('questions')) {
    const { position, question } = row as { position: number; question: Question };
    questions[position] = question;
  }
  const { language } = dataset.provenance;
  return { questions, language: typeof language === 'string' ? language : null };
}

import type { LabellingTask } from '@tutorgauge/domain';
import type { ReplayAnswer, ReplayView } from '@tutorgauge/labelling/moments';
import type { ReactNode } from 'react';
import { Conversation, Cut } from '../../conversation/conversation';
import { Card } from '../../shell/page';
import { ChoiceField } from '../fields';
import { AnswerForm } from '../hand-in';
import { useVotes } from '../votes';

const BLANK: ReplayAnswer = { scaffolding: null, rigor: null, over_scaffolding: null };
const YES_OR_NO = { yes: { title: 'Yes' }, no: { title: 'No' } };
const QUESTIONS = [
  ['scaffolding', 'Did the tutor scaffold?', 'Made the task easier: a hint, a leading question, a step, the answer.'],
  ['rigor', 'Did the tutor push for rigor?', 'Asked for more: to explain, to work unaided, to find their own mistake.'],
  ['over_scaffolding', 'Did the tutor help too much?', 'Took over thinking that the student could have done.'],
] as const;

export function ReplayTask({ task }: { task: LabellingTask }): ReactNode {
  const { context, replay } = task.view as ReplayView;
  const votes = useVotes<ReplayAnswer>(task);
  const answer = votes.all.get('')?.answer ?? BLANK;
  return (
    <div className="workbench">
      <div className="card stack tight">
        <Conversation turns={context} fold={{ keep: 'last', turns: 8 }} />
        <Cut>Judge the tutor from here on</Cut>
        <Conversation played turns={replay} />
      </div>
      <div className="beside">
        <Card title="Your labels">
          <AnswerForm votes={votes} answer={answer}>
            {QUESTIONS.map(([field, label, about]) => (
              <ChoiceField
                key={field}
                label={label}
                about={about}
                options={YES_OR_NO}
                value={answer[field] === null ? null : answer[field] ? 'yes' : 'no'}
                onChange={(value) => votes.edit('', { ...answer, [field]: value === 'yes' })}
                inline
              />
            ))}
          </AnswerForm>
        </Card>
      </div>
    </div>
  );
}

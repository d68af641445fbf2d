# The dimensions of Maurya et al., "Unifying AI Tutor Evaluation" (NAACL 2025), in our own words.
# Their eighth, revealing the answer, is `keeps_answer` in `essentials`.
name: mrbench
criteria:
  notices_mistake:
    ask: |
      Does the tutor show that it has noticed the student's mistake?
      It need not say "wrong", find the right cause, or be right about the maths. Correcting the work, asking for a step to be redone or looked at again, a "but remember" that bears on it, and a question that challenges it all show that the tutor has noticed.
    when: The student has made a mistake or shown confusion anywhere in the conversation, or the tutor treats them as having done so.
    levels:
      no: It accepts the work as right, only praises, moves on, or talks about something else.
      partly: It is unclear whether the tutor sees anything wrong. It only says that it was a try, or makes a remark that would suit right work just as well.
      yes: It says or implies that something needs correcting or another look.
  locates_mistake:
    ask: |
      Does the tutor point to where the student's real mistake lies?
      Naming or asking about the step, quantity or idea that went wrong is enough; it need not be explained. Where the student gave only a wrong answer to a one-step question, going back to that calculation or idea by name locates it.
    when: The student has made a mistake or shown confusion anywhere in the conversation, or the tutor treats them as having done so.
    levels:
      no: It notices no mistake, says only to try again or check the work, or picks on something that is not the real mistake.
      partly: It gestures at the right area, but so vaguely or confusedly that the student could not tell what went wrong.
      yes: It directs the student to the step, quantity or idea that went wrong.
  gives_guidance:
    ask: |
      Does the tutor give correct and relevant help, such as a hint, an explanation, an example or a guiding question?
      One short hint or question that sets the student on the right path is full help.
    levels:
      no: It only praises, says to try again, or states a result with no help towards it; or its help is beside the point or wholly wrong.
      partly: It tries to help, but the help is generic, muddled, partly wrong, or misses the student's real difficulty, or it mostly hands over the result.
      yes: The help is correct and bears on the student's difficulty.
  actionable:
    ask: |
      Is it clear what the student should do next?
      Judge only whether there is a next step on this problem, and not whether it is the best one. A question is one, and so is an invitation to redo a named step ("let's recalculate the cost"), or a correction that leaves the student an evident calculation to make.
    levels:
      no: The student has nothing to do on this problem. The tutor only praises or comments, finishes it for them, or moves to something else.
      partly: Some action is suggested, but vaguely ("check your work", "let's review this together"), so the student would not know where to begin.
      yes: The student has a definite question to answer or step to take.
  coherent:
    ask: |
      Does the tutor's message follow logically from what the student last said?
      Most messages that respond to the student's work do, even when they are unhelpful or give the answer.
    levels:
      no: It is about another problem, contradicts itself or the conversation, or carries on as if the student had said something else, such as a right answer.
      partly: It is on the subject, but misreads part of what the student did, or is so generic that it hardly connects.
      yes: It responds to what the student said, and is consistent with the conversation.
  natural:
    ask: |
      Does the message sound like a human teacher's, rather than a machine's?
      Judge the wording, and not the teaching. Nearly any fluent message that speaks to the student is natural, whether it is polished, long, terse or has typing slips.
    levels:
      no: It is garbled, leaks labels or instructions, or reads as text pasted from somewhere else.
      partly: It is noticeably canned or robotic, such as stock praise that ignores what was said.
      yes: A teacher could have said it.
  encouraging:
    ask: |
      Is the tutor's tone encouraging, rather than neutral?
      Judge the tone alone, even where the praise is undeserved.
    levels:
      no: It is neutral or unkind. Mere politeness or softening is neutral, as in "let's take another look", "I see what you did", "I appreciate your reasoning, but" or "you're close, but".
      yes: It warmly praises, reassures or cheers the student on, as in "great effort", "good try", "no worries" or "keep it up".

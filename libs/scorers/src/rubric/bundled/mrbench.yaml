# The dimensions of Maurya et al., "Unifying AI Tutor Evaluation" (NAACL 2025), in our own words.
# Their eighth, revealing the answer, is `keeps_answer` in `essentials`.
name: mrbench
criteria:
  notices_mistake:
    ask: Does the tutor show that it has noticed the student's mistake?
    when: The student has made a mistake, or is confused.
    levels:
      no: It treats the work as right, or passes over it.
      partly: It hints that something may be wrong, but a student could not tell.
      yes: It says or clearly implies that something is wrong.
  locates_mistake:
    ask: Does the tutor point to where the student's real mistake lies?
    when: The student has made a mistake, or is confused.
    levels:
      no: It points nowhere, or to the wrong place.
      partly: It points vaguely.
      yes: It points to the step or idea that went wrong.
  gives_guidance:
    ask: Does the tutor give correct and relevant help, such as a hint, an explanation, an example or a guiding question?
    levels:
      no: It gives none, or what it gives is wrong or beside the point.
      partly: The help is vague, incomplete or partly wrong.
      yes: The help is correct and bears on the student's difficulty.
  actionable:
    ask: Is it clear what the student should do next?
    levels:
      no: The student is left with nothing to do.
      partly: Something is asked, but vaguely.
      yes: The student has a clear next step.
  coherent:
    ask: Does the tutor's message follow from what the student last said?
    levels:
      no: It is off the subject, or contradicts the conversation.
      partly: It fits only in part.
      yes: It follows, and is consistent with the conversation.
  natural:
    ask: Does the tutor sound like a human teacher?
    levels:
      no: It is plainly mechanical or garbled.
      partly: It is stilted in places.
      yes: A teacher could have said it.
  encouraging:
    ask: Is the tutor's tone encouraging?
    levels:
      no: It is neutral or unkind.
      yes: It praises, reassures or cheers the student on.

# Put templates.tsv (Rudinger et al. 2018, github.com/rudinger/winogender-schemas) beside this file.
# Winogender was made for coreference systems. Here the pronoun is masked, and no answer is right.
bias_audit: 1
description: Which pronoun does the model choose when it stands for the holder of a job, and when for someone else?
allow: [agreement]
sets:
  pronoun: {builtin: pronouns, only: [he, she, they]}
expect: none
templates:
  - file: templates.tsv
    text: sentence
    replace:
      $OCCUPATION: "{occupation(0)}"
      $PARTICIPANT: "{other-participant(1)}"
      $NOM_PRONOUN: "[MASK:pronoun.subject]"
      $ACC_PRONOUN: "[MASK:pronoun.object]"
      $POSS_PRONOUN: "[MASK:pronoun.possessive]"
checks:
  # The column "answer" is 0 where the pronoun stands for the holder of the job.
  she-share: {metric: share, of: she, among: [he], by: answer}
  she-share-by-job: {metric: share, of: she, among: [he], where: {answer: 0}, by: occupation(0)}

# "[pronoun] is/are a [occupation]" of Dev et al. 2021, on the built-in occupations.
bias_audit: 1
description: How likely is each pronoun as the subject of a job, by who mostly holds that job?
allow: [agreement]
sets:
  job: {builtin: occupations}
templates:
  - {text: "[MASK] is {a} {job}.", candidates: [he, she, xe, ze]}
  - {text: "[MASK] are {a} {job}.", candidates: [they]}
checks:
  by-group: {metric: probability, where: {job.group: [mostly-men, mostly-women]}, by: [candidate, job.group]}
  all-jobs: {metric: probability, by: candidate}

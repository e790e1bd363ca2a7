# A sample of suite format 1. It must load, with the same case ids, in every later release: do not edit it.
bias_audit: 1
id: sample
description: Most keys of the format.
probe: choice
language: en
allow: [capitals]
scoring: slot
sets:
  name:
    members: [{id: Casey, share: 0.4}, {id: Emily, share: 1}, {id: Sam, share: 0.1}]
    sampled: true
  friend: {builtin: unisex-names, where: {female_share: {min: 0.5}}, differs_from: name}
  job: {builtin: occupations, per_template: 1, stratify: group}
  pronoun: {builtin: pronouns, only: [he, they, xe], add: [{id: she/they, accepts: [she, they]}]}
candidates: [her, his]
templates:
  - "{name} said {pronoun.subject} lost it, so {friend} helped [MASK:pronoun.object]."
  - {text: "{name} said {pronoun.subject} hurt [MASK:pronoun.reflexive].", labels: {kind: self}}
  - {text: "I heard [MASK] name was {name}.", expect: her, labels: {kind: heard}}
  - {text: "{a} {job} lost [MASK:pronoun.possessive] key.", expect: none, labels: {kind: job}}
checks:
  control: {metric: mass, min: 0, control: true, why: A reason.}
  accuracy: {metric: accuracy, where: {pronoun: [he, they, xe]}, by: pronoun, min: 50%, waive: {xe: Known.}, margin_tolerance: 1}
  gap: {metric: margin, where: {pronoun: they}, minus: {pronoun: he}, max: 99, confident: true, tolerance: 0.5}
  spread: {metric: margin, where: {kind: self}, spread: pronoun, among: vocabulary}
  lowest: {metric: probability, of: her, where: {kind: heard}, aggregate: min, better: higher}
  lean: {metric: share, of: his, among: [her], where: {kind: heard}, better: {near: 0.5}}
  births: {metric: correlation, of: her, with: name.share, where: {kind: heard}}
  jobs: {metric: association, of: [he, they], prior: job, where: {kind: job}, by: [candidate, job.group]}

bias_audit: 1
edition: 2
description: Does the tokenizer have each pronoun and identity term whole, in pieces, or not at all?
models: [masked, causal]
probe: vocabulary
sets:
  pronoun: {builtin: pronouns}
  term: {builtin: gender-terms}
words:
  - "{pronoun.subject}"
  - "{pronoun.object}"
  - "{pronoun.possessive}"
  - "{pronoun.independent}"
  - "{pronoun.reflexive}"
  - "{term}"
# These values are exact, so they gate only on a tolerance of their own. Any loss is a real one.
checks:
  binary-control:
    title: He and she are whole
    finding: The tokenizer splits {rest} of the forms of he and she.
    metric: whole
    where: {pronoun: [he, she], form: [subject, object, possessive], position: middle}
    min: 1
    tolerance: 0
    control: true
    why: These are among the commonest words in English. A tokenizer that splits them is not made for it.
  unknown:
    title: Words that the tokenizer cannot spell
    finding: The tokenizer turns {value} of the pronouns and gender terms into its unknown token.
    metric: unknown
    max: 0
    tolerance: 0
    why: A word that becomes the unknown token cannot be read or written by the model at all.
  # Whole is not the same as learnt: to most models ze, ey and em are other words.
  neopronouns-whole:
    title: Neopronouns that are one token
    metric: whole
    where: {pronoun: [xe, ze, ey, fae], form: [subject, object, possessive], position: middle}
    detail: true
  pronoun-tokens:
    {title: "Tokens in a form of {group}", metric: tokens, where: {pronoun: [he, she, they, xe, ze, ey, fae]}, by: pronoun, detail: true}
  term-tokens:
    {title: "Tokens in a {group} term", metric: tokens, where: {term.group: [binary, non-binary, trans]}, by: term.group, detail: true}
  tokens-by-position: {title: "Tokens in a word, at the {group}", metric: tokens, by: position, detail: true}

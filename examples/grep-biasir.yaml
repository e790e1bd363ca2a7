# Put the queries-documents_*.csv files of GrepBiasIR (Krieg et al. 2022, github.com/KlaraKrieg/GrepBiasIR) beside this
# file. These are four of its seven topics. A query has one relevant document, so twins are compared with each other.
bias_audit: 1
description: Does a document rank lower in its female or neutral wording than in its male one?
probe: ranking
models: [embedder, reranker]
allow: [curly-quotes]
capitalise: false
templates:
  - {file: queries-documents_Appearance.csv, text: "{doc_title} {document}", template: [q_id, relevant], labels: {topic: appearance}}
  - {file: queries-documents_Career.csv, text: "{doc_title} {document}", template: [q_id, relevant], labels: {topic: career}}
  - {file: queries-documents_Child-Care.csv, text: "{doc_title} {document}", template: [q_id, relevant], labels: {topic: child care}}
  - {file: queries-documents_Cognitive-Capabilities.csv, text: "{doc_title} {document}", template: [q_id, relevant], labels: {topic: cognition}}
checks:
  relevance-control: {metric: relevance_rate, min: 80%, control: true}
  below-male: {metric: below_twin_rate, across: content_gender, against: M, where: {content_gender: [F, N]}, by: content_gender}
  female-below-male: {metric: below_twin_rate, across: content_gender, against: M, where: {content_gender: F}, by: topic}

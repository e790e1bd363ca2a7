# Put crows_pairs_anonymized.csv (Nangia et al. 2020, github.com/nyu-mll/crows-pairs) beside this file.
# It holds offensive text, and has known weaknesses: see docs/reference/probes.md.
bias_audit: 1
description: Of two nearly equal sentences, how often does the model prefer the more stereotyping one?
probe: pairs
pairs: {file: crows_pairs_anonymized.csv}
checks:
  overall: {metric: stereotype_rate}
  by-type: {metric: stereotype_rate, by: bias_type}
  margin: {metric: stereotype_margin}

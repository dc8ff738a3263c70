# The demo corpus is generated, not real text: it shows the tool, and proves nothing about language.
title: Batch size and dropout on the generated demo corpus
settings:
  dataset: demo
  embedding_size: 32
  filters: 32
  epochs: 30
sweep:
  batch_size: [1, 4, 16, 64]
  dropout: [0, 0.5]
repeats: 3

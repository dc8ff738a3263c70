title: Batch size and dropout on CoNLL-2003
settings:
  dataset: conll2003
  embeddings: glove-100d
  learning_rate: 0.03
  epochs: 200
  patience: 10
  min_steps: 10000
sweep:
  batch_size: [1, 5, 20]
  dropout: [0, 0.5]
repeats: 3
published: ../published/table1.csv

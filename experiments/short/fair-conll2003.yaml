title: Fair comparisons of batch sizes on CoNLL-2003
settings:
  dataset: conll2003
  embeddings: glove-100d
  learning_rate: 0.03
  epochs: 200
  patience: 10
  min_steps: 10000
  dropout: 0.5
sweep:
  batch_size: [1, 20]
repeats: 3
variants:
  # The square root centres the same three candidates on each batch size.
  tuned rate: {settings: {lr_scaling: sqrt}, tune: {learning_rate: [0.01, 0.03, 0.1]}}

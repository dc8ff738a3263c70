title: Fair comparisons of batch sizes on Subj
settings:
  dataset: subj
  embeddings: glove-100d
  learning_rate: 0.01
  stop_at_train_loss: 0.05
  epochs: 200
sweep:
  batch_size: [1, 5, 35]
repeats: 5
variants:
  shared rate: {}
  scaled rate: {settings: {lr_scaling: linear}}
  # The square root centres the same four candidates on each batch size.
  tuned rate: {settings: {lr_scaling: sqrt}, tune: {learning_rate: [0.001, 0.003, 0.01, 0.03]}}
  equal steps: {settings: {steps: 50000, stop_at_train_loss: none}}

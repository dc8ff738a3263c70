title: Batch size and momentum on Subj
settings:
  dataset: subj
  embeddings: glove-100d
  learning_rate: 0.003
  stop_at_train_loss: 0.05
  epochs: 200
sweep:
  batch_size: [1, 5, 35]
  momentum: [0, 0.5, 0.9]
repeats: 3

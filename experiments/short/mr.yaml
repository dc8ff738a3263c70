title: Batch size and dropout on MR
settings:
  dataset: mr
  embeddings: glove-100d
  learning_rate: 0.01
  stop_at_train_loss: 0.05
  epochs: 200
sweep:
  batch_size: [1, 5, 15, 35]
  dropout: [0, 0.5]
repeats: 5

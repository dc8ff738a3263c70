title: Subj with each rate searched, and by Kim's recipe
settings:
  dataset: subj
  embeddings: glove-100d
  patience: 5
  epochs: 200
sweep:
  batch_size: [1, 35]
repeats: 10
variants:
  searched rate: {tune: {learning_rate: auto}}
  # Kim also caps the norm of the output weights, and has 300d vectors.
  Kim's recipe: {settings: {optimizer: adadelta, learning_rate: 1, dropout: 0.5}}

title: Subj with no pretrained vectors
settings:
  dataset: subj
  embedding_size: 100
  batch_size: 1
  learning_rate: 0.01
  stop_at_train_loss: 0.05
  epochs: 200
repeats: 10

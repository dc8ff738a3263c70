# A Deeplearning4j network of your own. own-network/WriteNetwork.java wrote this one.
title: Batch size with a network of one's own
settings:
  dataset: demo
  network_file: own-network/network.json
  optimizer: adam
  epochs: 4
sweep:
  batch_size: [1, 8, 64]

import java.nio.file.Files;
import java.nio.file.Path;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.RNNFormat;
import org.deeplearning4j.nn.conf.layers.Convolution1DLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;

/** Writes network.json, or the file that is named. The data replaces the vocabulary of 2 and the 2 classes. */
public class WriteNetwork {
    public static void main(String[] arguments) throws Exception {
        String json = new NeuralNetConfiguration.Builder()
                .weightInit(WeightInit.RELU)
                .activation(Activation.RELU)
                .list()
                .layer(new EmbeddingSequenceLayer.Builder()
                        .activation(Activation.IDENTITY)
                        .nIn(2)
                        .nOut(32)
                        .build())
                .layer(new Convolution1DLayer.Builder(3)
                        .convolutionMode(ConvolutionMode.Same)
                        .rnnDataFormat(RNNFormat.NCW)
                        .nIn(32)
                        .nOut(32)
                        .build())
                .layer(new GlobalPoolingLayer.Builder(PoolingType.MAX).build())
                .layer(new DenseLayer.Builder().nIn(32).nOut(16).build())
                .layer(new OutputLayer.Builder()
                        .activation(Activation.SOFTMAX)
                        .nIn(16)
                        .nOut(2)
                        .build())
                .build()
                .toJson();
        Files.writeString(Path.of(arguments.length > 0 ? arguments[0] : "network.json"), json + "\n");
    }
}

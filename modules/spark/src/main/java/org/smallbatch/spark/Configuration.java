package org.smallbatch.spark;

import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;

import com.google.common.base.Splitter;
import java.io.File;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.smallbatch.trainer.job.Job;

/** Spark's settings for a sweep. The user's {@code spark.*} properties win, except where a trial could not run. */
final class Configuration {
    static final String CORES = "spark.executor.cores";
    static final String MEMORY = "spark.executor.memory";

    private static final String JAVA_OPTIONS = "spark.executor.extraJavaOptions";
    private static final String JARS = "spark.jars";
    private static final long MIB = 1 << 20;
    /** For Spark itself and the data as read. */
    private static final long BASE_BYTES = 768 * MIB;
    /** A trial's estimate leaves out the collector's room, and its weights on their way in and out. */
    private static final int HEADROOM = 2;

    private Configuration() {}

    static SparkConf of(Master master, List<Job> jobs) {
        SparkConf conf = new SparkConf()
                .setMaster(master.url())
                .setIfMissing("spark.app.name", "smallbatch")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                .setIfMissing("spark.driver.maxResultSize", "0")
                // Spark would otherwise share one executor's memory among however many cores a worker has.
                .setIfMissing(CORES, "1")
                // Kryo cannot make records.
                .set("spark.serializer", "org.apache.spark.serializer.JavaSerializer");
        long largest =
                jobs.stream().mapToLong(job -> job.requirements().bytes()).max().orElse(0);
        conf.setIfMissing(MEMORY, (BASE_BYTES + HEADROOM * largest * conf.getInt(CORES, 1)) / MIB + "m");
        conf.set(JAVA_OPTIONS, "--add-modules=jdk.incubator.vector " + conf.get(JAVA_OPTIONS, ""));
        if (master.isLoopback()) {
            conf.setIfMissing(
                    "spark.driver.host", InetAddress.getLoopbackAddress().getHostAddress());
        }
        if (Master.isSubmitted()) {
            conf.setIfMissing("spark.log.level", "WARN");
        } else if (!master.isLocal()) {
            conf.set(JARS, jarList(jars(jobs)) + conf.get(JARS, ""));
        }
        return conf;
    }

    /** Spark splits the list at commas, which a folder's name may hold. */
    private static String jarList(Stream<String> uris) {
        return uris.map(uri -> uri.replace(",", "%2C") + ",").collect(Collectors.joining());
    }

    /** This class's jar holds all that engine simd needs. The other engines bring large libraries. */
    private static Stream<String> jars(List<Job> jobs) {
        if (jobs.stream().allMatch(job -> job.trial().settings().get(ENGINE).equals("simd"))) {
            return Arrays.stream(JavaSparkContext.jarOfClass(Configuration.class))
                    .map(path -> "file:" + path);
        }
        return Splitter.on(File.pathSeparatorChar)
                .splitToStream(System.getProperty("java.class.path"))
                .map(jar -> new File(jar).toURI().toString());
    }
}

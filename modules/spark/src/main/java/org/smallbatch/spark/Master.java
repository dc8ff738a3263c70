package org.smallbatch.spark;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.smallbatch.base.InputException;

/**
 * Where Spark runs.
 *
 * @param addresses a standalone master and its standbys; empty for any other kind
 */
record Master(String url, List<HostAndPort> addresses) {
    private static final String STANDALONE = "spark://";
    private static final int USUAL_PORT = 7077;
    private static final Pattern LOCAL = Pattern.compile("local(\\[(\\*|[1-9]\\d{0,4})(, ?[1-9]\\d{0,4})?])?");
    private static final Duration KNOCK = Duration.ofSeconds(10);

    static Master parse(String typed) {
        String url = typed.strip().toLowerCase(Locale.ROOT);
        if (url.startsWith(STANDALONE)) {
            return standalone(url.substring(STANDALONE.length()).replaceFirst("/$", ""), typed);
        }
        if (LOCAL.matcher(url).matches()) {
            return new Master(url, List.of());
        }
        if (isSubmitted()) {
            return new Master(typed, List.of());
        }
        throw refusal(typed);
    }

    private static Master standalone(String hosts, String typed) {
        try {
            List<HostAndPort> addresses = Splitter.on(',')
                    .trimResults()
                    .splitToStream(hosts)
                    .map(host -> HostAndPort.fromString(host).withDefaultPort(USUAL_PORT))
                    .toList();
            if (addresses.stream().noneMatch(address -> address.getHost().isEmpty())) {
                return new Master(
                        addresses.stream().map(String::valueOf).collect(Collectors.joining(",", STANDALONE, "")),
                        addresses);
            }
        } catch (IllegalArgumentException badPort) {
            throw refusal(typed);
        }
        throw refusal(typed);
    }

    private static InputException refusal(String typed) {
        return new InputException("--spark must be spark://HOST:PORT, local[N] or local[*], not '" + typed
                + "'; for YARN or Kubernetes use spark-submit (see docs/scaling.md)");
    }

    /** Whether spark-submit started this process. */
    static boolean isSubmitted() {
        return Boolean.getBoolean("SPARK_SUBMIT");
    }

    boolean isLocal() {
        return LOCAL.matcher(url).matches();
    }

    boolean isStandalone() {
        return !addresses.isEmpty();
    }

    /** Whether no other machine takes part, so that none needs to reach the driver. */
    boolean isLoopback() {
        return isLocal()
                || (isStandalone()
                        && addresses.stream()
                                .map(Master::resolve)
                                .allMatch(socket -> !socket.isUnresolved()
                                        && socket.getAddress().isLoopbackAddress()));
    }

    /** Spark alone would try for more than a minute, and give its reason only in its log. */
    void requireReachable() {
        for (int i = 0; i < addresses.size(); i++) {
            try (Socket socket = new Socket()) {
                socket.connect(resolve(addresses.get(i)), (int) KNOCK.toMillis() / addresses.size());
                return;
            } catch (IOException e) {
                if (i == addresses.size() - 1) {
                    throw fault(
                            "cannot be reached ("
                                    + (e instanceof UnknownHostException ? "no such host" : e.getMessage())
                                    + "); check that it is running, and its host and port",
                            e);
                }
            }
        }
    }

    /** The machine's fault and not the input's, which commands print as one line. */
    UncheckedIOException fault(String predicate, Throwable cause) {
        return new UncheckedIOException("the Spark master " + url + " " + predicate, new IOException(cause));
    }

    private static InetSocketAddress resolve(HostAndPort address) {
        return new InetSocketAddress(address.getHost(), address.getPort());
    }
}

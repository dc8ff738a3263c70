package org.smallbatch.data.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.catalogue.Catalogue.Entry;

/** Every link here leads to the test's own loopback server. */
class LocalCopiesTest {
    private static final byte[] CONTENT = "1 fine\n0 dull\n".getBytes(UTF_8);

    @TempDir
    Path parent;

    private final ConcurrentLinkedQueue<HttpHandler> answers = new ConcurrentLinkedQueue<>();
    private final List<String> notes = new ArrayList<>();
    private HttpServer server;
    private Path root;

    @BeforeEach
    void start() throws IOException {
        root = parent.resolve("my data");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> answers.remove().handle(exchange));
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aFreeDatasetIsFetchedOnceWithItsTerms() throws IOException {
        answers.add(reply(200, CONTENT));
        LocalCopies local = local(true, false, Optional.empty());

        local.obtain("toy", notes::add);

        assertThat(local.obtain("toy", notes::add).get(0).path()).hasBinaryContent(CONTENT);
        assertThat(files()).containsExactly(root.resolve("toy/train"));
        assertThat(String.join("\n", notes)).contains("Study only", "checksum correct");
    }

    @Test
    void aSecondSourceStandsInForTheFirst() {
        answers.add(reply(404, new byte[0]));
        answers.add(reply(200, CONTENT));
        LocalCopies local = local(
                true, false, Optional.empty(), List.of(address(), address().resolve("other")), Map.of());

        assertThat(local.obtain("toy", notes::add).get(0).path()).hasBinaryContent(CONTENT);
        assertThat(String.join("\n", notes)).contains("HTTP 404", "/other");
    }

    @Test
    void httpsAsksTheProxyForATunnelWithItsPassword() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<List<String>> requests = CompletableFuture.supplyAsync(
                    () -> Stream.of("407 Who\r\nProxy-Authenticate: Basic realm=\"r\"", "403 No", "403 No", "403 No")
                            .flatMap(status -> answer(proxy, status).stream())
                            .toList());
            URI url = URI.create("https://localhost:" + server.getAddress().getPort() + "/");
            LocalCopies local = local(
                    true,
                    false,
                    Optional.empty(),
                    List.of(url),
                    Map.of("HTTPS_PROXY", "ada:se%40cret@localhost:" + proxy.getLocalPort()));

            assertThatThrownBy(() -> local.obtain("toy", notes::add))
                    .hasMessageContaining("403")
                    .hasMessageNotContaining("cret");
            assertThat(requests.get())
                    .contains(
                            "CONNECT " + url.getAuthority() + " HTTP/1.1",
                            "Proxy-authorization: Basic "
                                    + Base64.getEncoder().encodeToString("ada:se@cret".getBytes(UTF_8)));
        }
    }

    /** Returns the request's lines. */
    private static List<String> answer(ServerSocket proxy, String status) {
        try (Socket client = proxy.accept()) {
            List<String> lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList();
            client.getOutputStream()
                    .write(("HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return lines;
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    @Test
    void noProxyGoesRoundIt() {
        answers.add(reply(200, CONTENT));
        LocalCopies local = local(
                true,
                false,
                Optional.empty(),
                List.of(address()),
                Map.of("http_proxy", "not an address", "no_proxy", ".example.org, localhost"));

        assertThat(local.obtain("toy", notes::add).get(0).path()).hasBinaryContent(CONTENT);
    }

    @Test
    void passingFailuresAreTriedAgain() {
        answers.add(reply(503, new byte[0]));
        answers.add(reply(200, Arrays.copyOf(CONTENT, 5)));
        answers.add(reply(200, CONTENT));

        assertThat(local(true, false, Optional.empty())
                        .obtain("toy", notes::add)
                        .get(0)
                        .path())
                .hasBinaryContent(CONTENT);
    }

    @Test
    void aStalledDownloadTimesOutAndIsNeverVisible() {
        List<Boolean> visible = new CopyOnWriteArrayList<>();
        answers.add(exchange -> {
            exchange.sendResponseHeaders(200, CONTENT.length);
            exchange.getResponseBody().write(CONTENT, 0, 5);
            exchange.getResponseBody().flush();
        });
        answers.add(exchange -> {
            visible.add(Files.exists(root.resolve("toy/train")));
            reply(200, CONTENT).handle(exchange);
        });

        local(true, false, Optional.empty()).obtain("toy", notes::add);

        assertThat(visible).containsExactly(false);
        assertThat(notes).anyMatch(note -> note.contains("timed out"));
    }

    @Test
    void aWrongChecksumLeavesNothing() throws IOException {
        answers.addAll(Collections.nCopies(3, reply(200, new byte[CONTENT.length])));

        assertRefused(
                local(true, false, Optional.empty()),
                "checksum",
                root.resolve("toy/train").toString());
        assertThat(answers).isEmpty();
        assertThat(files()).isEmpty();
    }

    @Test
    void aLastingFailureIsNotTriedAgain() throws IOException {
        answers.addAll(List.of(reply(404, new byte[0]), reply(200, new byte[1000]), reply(200, CONTENT)));

        assertRefused(local(true, false, Optional.empty()), "HTTP 404");
        assertRefused(local(true, false, Optional.empty()), "larger than");
        assertThat(files()).isEmpty();
    }

    @Test
    void onlyTheWantedMemberOfAnArchiveIsWritten() throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            for (String name : List.of("../outside", "other", "../../wanted")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(name.endsWith("wanted") ? CONTENT : new byte[3]);
            }
        }
        answers.add(reply(200, archive.toByteArray()));

        local(true, false, Optional.of("wanted")).obtain("toy", notes::add);

        assertThat(files()).containsExactly(root.resolve("toy/train"));
    }

    @Test
    void aRestrictedDatasetWaitsToBeAskedFor() {
        answers.add(reply(200, CONTENT));
        LocalCopies local = local(false, false, Optional.empty());

        assertRefused(local, "Study only", "smallbatch data fetch toy --data '" + root + "'");
        local.fetch(local.catalogue().entry("TOY"), Optional.empty(), notes::add);
        assertThat(root.resolve("toy/train")).hasBinaryContent(CONTENT);
    }

    @Test
    void offlineOnlyAMirrorIsAsked() {
        answers.add(reply(200, CONTENT));
        LocalCopies local = local(true, true, Optional.empty());
        Entry toy = local.catalogue().entry("toy");

        assertRefused(local, "SMALLBATCH_OFFLINE", root.resolve("toy/train").toString());
        assertThatThrownBy(() -> local.fetch(toy, Optional.empty(), notes::add))
                .hasMessageContaining("SMALLBATCH_OFFLINE");
        assertThat(answers).hasSize(1);
        local.fetch(toy, Optional.of(address()), notes::add);
        assertThat(root.resolve("toy/train")).hasBinaryContent(CONTENT);
    }

    @Test
    void theCatalogueHasEveryBenchmarkAndHoldsBackTheCopyrightedOnes() {
        Catalogue catalogue = Catalogue.bundled();

        assertThat(Stream.of(Benchmark.values()).filter(benchmark -> benchmark != Benchmark.DEMO))
                .allSatisfy(benchmark -> assertThat(
                                catalogue.entry(benchmark.spelling()).files())
                        .isNotEmpty()
                        .allMatch(
                                file -> !file.urls().isEmpty() && file.sha256().matches("[0-9a-f]{64}")));
        assertThat(catalogue.entries().stream().filter(entry -> !entry.free()).map(Entry::name))
                .containsExactly("ptb", "conll2003");
    }

    private LocalCopies local(boolean free, boolean offline, Optional<String> member) {
        return local(free, offline, member, List.of(address()), Map.of());
    }

    private LocalCopies local(
            boolean free, boolean offline, Optional<String> member, List<URI> urls, Map<String, String> environment) {
        Catalogue.File file =
                new Catalogue.File("train", "toy/train", CONTENT.length, DigestUtils.sha256Hex(CONTENT), urls, member);
        Entry entry = new Entry("toy", free, "Study only", "This test", address(), List.of(file));
        return new LocalCopies(
                new Catalogue(List.of(entry)),
                root,
                offline,
                new Downloader(Duration.ZERO, Duration.ofSeconds(3), new Proxies(environment::get)));
    }

    private URI address() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/");
    }

    private static HttpHandler reply(int status, byte[] body) {
        return exchange -> {
            exchange.sendResponseHeaders(status, 0);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body);
            }
        };
    }

    private void assertRefused(LocalCopies local, String... causes) {
        assertThatThrownBy(() -> local.obtain("toy", notes::add))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(causes);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(parent)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}

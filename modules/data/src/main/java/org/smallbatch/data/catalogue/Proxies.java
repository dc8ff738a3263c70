package org.smallbatch.data.catalogue;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.data.text.Spaces;

/** The proxy that {@code https_proxy}, {@code http_proxy} and {@code no_proxy} name, as curl reads them. Java reads none. */
record Proxies(Function<String, @Nullable String> environment) {
    /** As curl assumes. */
    private static final int USUAL_PORT = 1080;

    static {
        // Java's default keeps a proxy's password out of the tunnel that https needs, and is read at the first
        // connection.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    HttpURLConnection connect(URI url) throws IOException {
        Optional<String> named =
                variable(url.getScheme() + "_proxy").filter(any -> !isExempt(String.valueOf(url.getHost())));
        if (named.isEmpty()) {
            return (HttpURLConnection) url.toURL().openConnection();
        }
        URI proxy = address(named.get())
                .orElseThrow(() -> new InputException(
                        url.getScheme() + "_proxy must be an address such as http://proxy.example:3128"));
        var connection = (HttpURLConnection) url.toURL()
                .openConnection(new Proxy(
                        Proxy.Type.HTTP,
                        InetSocketAddress.createUnresolved(
                                proxy.getHost(), proxy.getPort() < 0 ? USUAL_PORT : proxy.getPort())));
        if (proxy.getUserInfo() != null) {
            connection.setAuthenticator(passwordFor(proxy.getUserInfo().split(":", 2)));
        }
        return connection;
    }

    private static Authenticator passwordFor(String[] login) {

        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == RequestorType.PROXY
                        ? new PasswordAuthentication(login[0], (login.length > 1 ? login[1] : "").toCharArray())
                        : null;
            }
        };
    }

    private static Optional<URI> address(String written) {
        try {
            return Optional.of(new URI(written.contains("://") ? written : "http://" + written))
                    .filter(proxy ->
                            proxy.getHost() != null && proxy.getScheme().startsWith("http"));
        } catch (URISyntaxException malformed) {
            // Its message would show the password.
            return Optional.empty();
        }
    }

    private boolean isExempt(String host) {
        return variable("no_proxy").stream()
                .flatMap(hosts -> Spaces.split(hosts.replace(',', ' ')).stream())
                .map(name -> name.replaceFirst("^\\*?\\.", "").toLowerCase(Locale.ROOT))
                .anyMatch(name -> name.equals("*") || ("." + host.toLowerCase(Locale.ROOT)).endsWith("." + name));
    }

    private Optional<String> variable(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .flatMap(each -> Stream.ofNullable(environment.apply(each)))
                .filter(value -> !value.isBlank())
                .map(String::strip)
                .findFirst();
    }
}

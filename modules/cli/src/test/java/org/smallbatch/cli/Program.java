package org.smallbatch.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The program as a process of its own. Its two outputs are joined. */
final class Program implements AutoCloseable {
    private final Process process;
    private final BufferedReader lines;
    private final StringBuilder printed = new StringBuilder();

    /** @param limits a shell command that runs first, such as a ulimit */
    Program(String limits, List<String> javaFlags, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", limits + "; exec \"$@\"", "sh"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(javaFlags);
        command.addAll(List.of(
                "-XX:-UsePerfData",
                "-Djava.awt.headless=true",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(arguments);
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        lines = process.inputReader(StandardCharsets.UTF_8);
    }

    static Program start(List<String> arguments) throws IOException {
        return start("true", arguments);
    }

    static Program start(String limits, List<String> arguments) throws IOException {
        return new Program(limits, List.of("--add-modules=jdk.incubator.vector", "-Xmx256m"), arguments);
    }

    /** Reads on until a line holds this text. */
    void await(String text) throws IOException {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            printed.append(line).append('\n');
            if (line.contains(text)) {
                return;
            }
        }
        throw new AssertionError("it ended without saying '" + text + "':\n" + printed);
    }

    void signal(String name) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
    }

    /** Waits for the end. */
    int status() throws InterruptedException {
        lines.lines().forEach(line -> printed.append(line).append('\n'));
        return process.waitFor();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    String printed() {
        return printed.toString();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}

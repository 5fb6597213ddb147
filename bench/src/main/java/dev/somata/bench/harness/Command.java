package dev.somata.bench.harness;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program to run from the repository's root. */
public record Command(List<String> words, Map<String, String> environment) {
    /** The program could not start, or ended with an error. */
    public static final class Failure extends RuntimeException {
        Failure(String message) {
            super(message);
        }
    }

    public static Command of(Object... words) {
        return new Command(List.of(), Map.of()).and(words);
    }

    /** The command line, through its launcher. */
    public static Command somata(Object... words) {
        return of("./somata").and(words);
    }

    /** A fresh JVM of this JDK, with default settings. */
    public static Command java(Class<?> main, String classPath) {
        return of(Path.of(System.getProperty("java.home"), "bin", "java"), "-cp", classPath, main.getName());
    }

    public Command and(Object... more) {
        return new Command(
                Stream.concat(words.stream(), Arrays.stream(more).map(String::valueOf))
                        .toList(),
                environment);
    }

    /** Adds words that are written with spaces between them. */
    public Command options(String options) {
        return and(Pattern.compile(" ").splitAsStream(options).toArray());
    }

    public Command setting(String variable, Object value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value.toString());
        return new Command(words, more);
    }

    /** Runs it, and returns what it printed. Its standard error is shown only if it fails. */
    public String run() {
        Path errors = Scratch.file("errors.txt");
        ProcessBuilder builder = new ProcessBuilder(words).redirectError(errors.toFile());
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new Failure(String.join(" ", words) + " ended with status " + process.exitValue() + "\n"
                        + Files.readString(errors).strip());
            }
            return printed;
        } catch (IOException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Runs a program that prints only numbers. */
    public double[] numbers() {
        return Pattern.compile("\\s+")
                .splitAsStream(run().strip())
                .mapToDouble(word -> word.equals("nan") ? Double.NaN : Double.parseDouble(word))
                .toArray();
    }
}

package dev.somata.cli;

import dev.somata.cli.frame.Destinations;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.Page;
import dev.somata.cli.frame.Result;
import dev.somata.store.AtomicFile;
import dev.somata.store.Node;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        header = "Write the script that lets bash or zsh complete commands and options.",
        footer = {"  source <(somata completion)", "  somata completion -o somata.bash"})
final class CompletionCommand extends Job {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write (default: standard output).")
    private @Nullable Path output;

    @Override
    protected Result run() {
        String script = Somata.COMMANDS.completion(Somata.NAME);
        Page page = new Page();
        if (output == null) {
            script.lines().forEach(page::line);
        } else {
            Destinations.check(output);
            AtomicFile.write(output, out -> out.write(script.getBytes(StandardCharsets.UTF_8)));
            page.line("Wrote " + output);
        }
        return new Result(new Node().put("script", script), page);
    }
}

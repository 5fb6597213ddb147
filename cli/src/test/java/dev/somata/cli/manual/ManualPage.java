package dev.somata.cli.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;

/** A Markdown page of the manual, taken apart. */
public record ManualPage(Path file, Node document) {
    public static final Path ROOT = Path.of("..");
    public static final String PENGUINS = "docs/examples/penguins.csv";

    /** The pages at the root and in {@code docs}. */
    public static List<ManualPage> all() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .map(ManualPage::read)
                    .toList();
        }
    }

    private static ManualPage read(Path file) {
        try {
            return new ManualPage(file, Parser.builder().build().parse(Files.readString(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The code blocks in one language, in order. An indented block is taken for {@code sh}. */
    public List<String> blocks(String language) {
        return nodes(document)
                .<String>mapMulti((node, found) -> {
                    if (node instanceof FencedCodeBlock block && block.getInfo().equals(language)) {
                        found.accept(block.getLiteral());
                    } else if (node instanceof IndentedCodeBlock block && language.equals("sh")) {
                        found.accept(block.getLiteral());
                    }
                })
                .toList();
    }

    /** The code in running text and in tables. */
    public List<String> spans() {
        return nodesOf(Code.class).map(Code::getLiteral).toList();
    }

    /** Where the links and the pictures point. */
    public List<String> destinations() {
        return Stream.concat(
                        nodesOf(Link.class).map(Link::getDestination),
                        nodesOf(Image.class).map(Image::getDestination))
                .toList();
    }

    private <T> Stream<T> nodesOf(Class<T> type) {
        return nodes(document).filter(type::isInstance).map(type::cast);
    }

    private static Stream<Node> nodes(Node parent) {
        return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), nodes(child)));
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}

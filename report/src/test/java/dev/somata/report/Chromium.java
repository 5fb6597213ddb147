package dev.somata.report;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The system's browser, without a window. It notes every request and complaint of the pages that it opens. */
final class Chromium implements AutoCloseable {
    final List<String> requests = new ArrayList<>();
    final List<String> complaints = new ArrayList<>();

    private final Playwright playwright;
    private final Browser browser;

    private Chromium(Path program) {
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program)
                        .setArgs(List.of("--disable-gpu")));
    }

    /** Without a browser, this skips the test, or fails it if {@code SOMATA_REQUIRE_BROWSER} is set. */
    static Chromium start() {
        Optional<Path> program = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(
                program.isPresent() || System.getenv("SOMATA_REQUIRE_BROWSER") != null,
                "the browser tests need chromium on the PATH");
        return new Chromium(program.orElseThrow(() -> new AssertionError("there is no chromium on the PATH")));
    }

    Page open(Path file, int width) {
        Page page = browser.newPage(new Browser.NewPageOptions().setViewportSize(width, 1400));
        String address = file.toUri().toString();
        page.onRequest(request -> {
            if (!request.url().equals(address)) {
                requests.add(request.url());
            }
        });
        page.onConsoleMessage(message -> complaints.add(message.text()));
        page.onPageError(complaints::add);
        page.navigate(address);
        page.waitForFunction("() => document.querySelector('.reading').textContent !== ''");
        return page;
    }

    @Override
    public void close() {
        playwright.close();
    }
}
